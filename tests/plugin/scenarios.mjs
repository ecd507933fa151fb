// The mod against the real program. Usage: node scenarios.mjs PLUGIN_FOLDER SCENARIO

import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readdirSync } from 'node:fs'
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

const EDIT = { session_id: 'one', hook_event_name: 'PostToolUse', tool_name: 'Edit' }
const edit = claude => claude.raise('classic.PostToolUse', EDIT)
const end = claude => claude.raise('classic.SessionEnd', { ...EDIT, hook_event_name: 'SessionEnd' })
const hasFed = host => existsSync(`${process.env.TAMA_HOME}/tama.seen/${host}`)
const CLAIMS = `${process.env.TAMA_HOME}/tama.hosts/claims`
const claimed = claude =>
  until(async () => (await claude.raise('tool.call', { tool: 'Read' }), readdirSync(CLAIMS).length))

/** One edit before the process is there, one that it takes, one that it dies on, and one after. */
async function editThroughACrash(claude) {
  await edit(claude)
  await drawn(claude, 'AbovePrompt', BAND, isRaster)
  await edit(claude)
  await claude.type('status')
  claude.seen.children[0].kill('SIGSTOP')
  await edit(claude)
  claude.seen.children[0].kill('SIGKILL')
  await until(async () => (await claude.render('AbovePrompt', BAND)).passed)
  await edit(claude)
  await end(claude)
  assert.equal(status().work.edits, 4)
}

const scenarios = {
  async 'alone, each event counts once through a crash'(claude) {
    await editThroughACrash(claude)
  },

  async 'installed: each event counts once through a crash'(claude) {
    await editThroughACrash(claude)
  },

  async 'installed: a kill with a hook on its way leaves the event to the plugin'(claude) {
    await drawn(claude, 'AbovePrompt', BAND, isRaster)
    await claimed(claude)
    const [tama] = claude.seen.children
    claude.seen.beforeHooks = () => (tama.kill('SIGKILL'), once(tama, 'exit'))
    await edit(claude)
    claude.seen.beforeHooks = undefined
    await end(claude)
    assert.deepEqual([status().work.edits, hasFed('claude')], [1, false])
  },

  async 'installed: once the plugin is unloaded, the hooks count again'(claude) {
    await drawn(claude, 'AbovePrompt', BAND, isRaster)
    await claimed(claude)
    for (const child of claude.seen.children) child.stdin.end()
    await until(() => !readdirSync(CLAIMS).length)
    await claude.runHooks(EDIT)
    assert.deepEqual([status().work.edits, hasFed('claude')], [1, true])
  },

  async 'installed: the running process takes events, and the hooks stand back'(claude) {
    await drawn(claude, 'AbovePrompt', BAND, isRaster)
    await claimed(claude)
    await edit(claude)
    await end(claude)
    assert.ok(claude.seen.ran.every(words => words === 'pane --hello'))
    assert.deepEqual([status().work.edits, hasFed('claude')], [1, false])
  },

  async 'installed: the status line has the pet only while the band has not'(claude) {
    const line = async () => (await claude.render('StatusLine', { text: 'mine\nPixel' })).props.text
    await drawn(claude, 'AbovePrompt', BAND, isRaster)
    assert.equal(await line(), 'mine')
    await claude.render('AbovePrompt', { ...BAND, isCollapsed: true })
    assert.equal(await line(), 'mine\nPixel')
  },

  async 'a terminal that draws images gets the pet as one'(claude) {
    claude.seen.hasImages = true
    await drawn(claude, 'AbovePrompt', BAND, node => node.source?.png)
  },

  async 'early: the band moves though a prompt came before the process'(claude) {
    claude.raise('classic.UserPromptSubmit', { ...EDIT, hook_event_name: 'UserPromptSubmit' })
    await claude.render('AbovePrompt', BAND)
    const { painted, children } = claude.seen
    await until(() => painted.length || children[0]?.stdin.writableEnded)
    assert.match(painted[0] ?? '', /^band/)
  },

  async 'headless: the process only feeds'(claude) {
    await claude.raise('classic.UserPromptSubmit', { ...EDIT, hook_event_name: 'UserPromptSubmit' })
    await until(() => claude.seen.children.length)
    await edit(claude)
    await end(claude)
    assert.equal(status().work.edits, 1)
    assert.ok((await claude.render('Spinner', { suffix: '…' })).props.suffix === '…')
  },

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
    for (let n = 0; n < 3; n++) assert.equal((await edit(claude)).passed, EDIT)
    await end(claude)
    assert.equal(status().work.edits, 3)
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

  async 'headless: the typed command is not kept for the model, though others are'(claude) {
    const kept = async name => {
      const content = [{ type: 'text', text: `<command-name>/${name}</command-name>` }]
      const row = await claude.raise('session.append', { door: 'command', message: { content } })
      return row.message.content.length
    }
    const names = ['tama', 'tamagotchi', 'tama:theme', 'cost']
    assert.deepEqual(await Promise.all(names.map(kept)), [0, 0, 1, 1])
  },

  async 'missing: it says how to install tama'(claude) {
    await until(() => claude.seen.placed.length)
    assert.deepEqual(await claude.type('feed'), { exitCode: 1 })
    assert.match(await claude.lastReply(), /path or git URL/)
    assert.ok((await claude.raise('classic.Stop', {})).passed)
  },
}

const surface = chosen.startsWith('desktop') ? 'desktop' : 'terminal'
const claude = engine(register, chosen.startsWith('headless') ? null : surface, folder)
if (!chosen.startsWith('early')) await claude.start()
await scenarios[chosen](claude)
process.exit() // As Claude Code does, with the program still running.
