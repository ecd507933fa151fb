// For `claude plugin test`: Claude Code's own rules judge what the real program drew.

import { expect, mock, test } from 'claude-code/testing'

import news from './news.js'

const view = {}
const scroll = { offset: 0, bodyRows: 23 }
const PANE = { title: 'tama', isFocused: true, bodyColumns: 80, placement: 'dock', scroll, view }

async function openPane($, on, surface) {
  const ran = []
  let isRead = false
  mock.env(on, { PATH: '/bin' })
  const answers = {
    'command.register': () => ({ command: 'tama' }),
    'fs.exists': () => true,
    'session.id': () => 'one',
    'session.surfaces': () => [surface],
    'process.hookEnv': () => ({ CLAUDE_PID: '1' }),
    'ui.blit': () => ({}),
    'process.open': () => ({}),
    'process.send': () => undefined,
    'process.run': ({ argv }) => {
      ran.push(argv.at(-1))
      return { exitCode: 0, stdout: '{"protocols": [2], "code": 0, "rows": []}', stderr: '' }
    },
  }
  for (const [name, answer] of Object.entries(answers)) on(name, ($, e) => ({ value: answer(e) }))
  on('session.start', ($, e) => ({ cwd: e.cwd }))
  const taken = new Promise(resolve =>
    on('process.read', async () => {
      if (isRead) await new Promise(resolve)
      isRead = true
      return { value: { stream: 'stdout', text: `${JSON.stringify(news)}\n` } }
    }),
  )
  await $.session.start({ cwd: '/', surface, isInteractive: true })
  await taken
  const pane = { plugin: 'tama', surface, component: 'Pane', requestId: 'tama', props: PANE }
  return { ran, ui: await $.ui.mount(pane) }
}

test('a terminal takes every character of the grid', async ($, on) => {
  const { ui } = await openPane($, on, 'terminal')
  expect(await ui.findAll({ type: 'Raster' })).toHaveLength(news.device.cells.length)
})

for (const surface of ['desktop', 'vscode', 'mobile']) {
  test(`${surface} takes the SVG, and its buttons run commands`, async ($, on) => {
    const { ui, ran } = await openPane($, on, surface)
    expect(await ui.find({ type: 'Svg' })).toBeDefined()
    await ui.press({ key: 'play left' })
    expect(ran.at(-1)).toBe('--run=play left')
  })
}
