// The mod against the real program. Usage: node scenarios.mjs PLUGIN_FOLDER SCENARIO

import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { pathToFileURL } from 'node:url'

import { engine, nodes, until } from './engine.mjs'

const [folder, chosen] = process.argv.slice(2)
const { register } = await import(pathToFileURL(`${folder}/hooks/register.js`))

const PANE = { bodyColumns: 80, scroll: { bodyRows: 23 }, placement: 'dock' }
const BAND = { bodyColumns: 100, maxRows: 8 }

const status = () => JSON.parse(execFileSync(process.env.REAL_TAMA, ['status', '--json']))
const drawn = (claude, component, props, wanted) =>
  until(async () => nodes(await claude.render(component, props)).find(wanted))
const isRaster = node => node.type === 'Raster'
const textOf = ({ cells }) =>
  Buffer.from(cells, 'base64').filter((_, index) => index % 12 === 0).toString('latin1')

const scenarios = {
  async 'a command answers in a row that the model never reads'(claude) {
    const before = status().weight
    assert.deepEqual(await claude.type('snack'), { exitCode: 0 })
    assert.match(await claude.lastReply(), /Pixel/)
    assert.ok(status().weight > before)
  },

  async 'a setting changes by its name, also after the long name of the command'(claude) {
    await claude.type('band off')
    assert.match(await claude.lastReply(), /band = off/)
    const presentation = { columns: 120 }
    await claude.raise('command.run', { command: 'tamagotchi', args: 'spinner off', presentation })
    assert.match(await claude.lastReply(), /spinner = off/)
  },

  async 'the band, then the device with its keys, then the band again'(claude) {
    await drawn(claude, 'AbovePrompt', BAND, isRaster)
    const spinner = await claude.render('Spinner', { suffix: '…' })
    assert.match(spinner.passed.props.suffix, /^… \S/)
    await claude.type('')
    await drawn(claude, 'Pane', PANE, isRaster)
    assert.ok((await claude.render('AbovePrompt', BAND)).passed)

    const before = status().weight
    const press = key => claude.raise('ui.key', { component: 'Pane', requestId: 'tama', key })
    assert.deepEqual(await press('s'), {})
    await until(() => status().weight > before)
    assert.ok((await press('/')).passed)

    await claude.type('')
    assert.deepEqual(claude.seen.panes, [])
    await drawn(claude, 'AbovePrompt', BAND, isRaster)
  },

  async 'a narrow window is taken whole, until a slash is typed'(claude) {
    await claude.type('', 80)
    assert.equal(claude.seen.panes[0].placement, 'full')
    await claude.raise('ui.message', { requestId: 'tama', data: { key: '/' } })
    assert.equal(claude.seen.panes[0].placement, undefined)
    assert.equal(claude.seen.prompt, '/')
  },

  async 'a pet whose process ended is not left on screen, and comes back'(claude) {
    await drawn(claude, 'AbovePrompt', BAND, isRaster)
    claude.seen.children[0].kill()
    await until(async () => (await claude.render('AbovePrompt', BAND)).passed)
    await claude.type('pat')
    await drawn(claude, 'AbovePrompt', BAND, isRaster)
  },

  async 'every event has arrived when the session ends'(claude) {
    const edit = { session_id: 'one', hook_event_name: 'PostToolUse', tool_name: 'Edit' }
    for (let n = 0; n < 3; n++) {
      assert.equal((await claude.raise('classic.PostToolUse', edit)).passed, edit)
    }
    await claude.raise('classic.SessionEnd', { session_id: 'one', hook_event_name: 'SessionEnd' })
    await until(() => status().work.edits === 3)
  },

  async 'the HUD shows the context that is left before compaction'(claude) {
    await claude.type('config band on')
    await claude.raise('tool.call', { tool: 'Read', tool_use_id: '1', file_path: 'app.ts' })
    await claude.raise('session.measure', { rateLimits: [] })
    await drawn(claude, 'AbovePrompt', BAND, node => isRaster(node) && textOf(node).includes('75%'))
  },

  async 'a skill is told which tama to run'(claude) {
    const { text } = await claude.raise('skill.prompt', { pluginName: 'tama', text: 'Draw.' })
    assert.ok(text.startsWith('Draw.') && text.includes(process.env.REAL_TAMA))
  },

  async 'desktop: a button feeds the pet'(claude) {
    await claude.type('')
    const before = status().weight
    await (await drawn(claude, 'Pane', PANE, node => node.key === 'snack')).onPress()
    assert.ok(status().weight > before)
  },

  async 'headless: a command prints, and no process is kept'(claude) {
    const { text, exitCode } = await claude.type('fed')
    assert.match(text, /did you mean feed/)
    assert.deepEqual([exitCode, claude.seen.children], [2, []])
  },

  async 'missing: it says how to install tama'(claude) {
    await until(() => claude.seen.placed.length)
    assert.deepEqual(await claude.type('feed'), { exitCode: 1 })
    assert.match(await claude.lastReply(), /path or git URL/)
    assert.ok((await claude.raise('classic.Stop', {})).passed)
  },
}

const surface = chosen.startsWith('desktop') ? 'desktop' : 'terminal'
const claude = engine(register, chosen.startsWith('headless') ? null : surface)
await claude.start()
await scenarios[chosen](claude)
process.exit() // As Claude Code does, with the program still running.
