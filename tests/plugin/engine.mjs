// A small stand-in for Claude Code's side of the mod API. Its processes are real.

import { spawn, spawnSync } from 'node:child_process'
import { on as each } from 'node:events'
import { existsSync } from 'node:fs'
import { readFile, rm, writeFile } from 'node:fs/promises'
import { setTimeout as sleep } from 'node:timers/promises'

const SETTINGS = `${process.env.HOME}/.claude/settings.json`
const NO_IMAGES = 'the Image draws its alt here'

const element = type => props => ({ type, ...props })
const ELEMENTS = Object.fromEntries(
  ['Box', 'Text', 'Raster', 'Image', 'Client', 'Svg', 'Button'].map(type => [type, element(type)]),
)

export async function until(check) {
  for (const deadline = Date.now() + 60_000; Date.now() < deadline; await sleep(20)) {
    const found = await check()
    if (found) return found
  }
  throw new Error(`never came true: ${check}`)
}

/** Every node of a drawn tree, strings too. */
export function nodes(tree) {
  return [tree].flat().flatMap(node => [node, ...(node?.children ? nodes(node.children) : [])])
}

export function engine(register, surface, root) {
  const hooks = []
  register((name, ...rest) => hooks.push({ name, hook: rest.pop(), matcher: rest[0] ?? {} }))
  const seen = { placed: [], panes: [], children: [], prompt: '', ran: [], painted: [] }
  const settings = async () => JSON.parse(await readFile(SETTINGS, 'utf8').catch(() => '{}'))
  const hookEnv = { CLAUDE_PID: String(process.pid), CLAUDE_CODE_SESSION_ID: 'one' }
  const $ = {
    env: { get: async name => process.env[name] },
    plugin: { root },
    clock: { sleep: ms => sleep(ms * 10) }, // Tests may share a busy machine.
    state: { get: async () => ({}) },
    settings: { read: async ({ key }) => (await settings())[key] },
    fs: {
      exists: async path => existsSync(path),
      read: path => readFile(path, 'utf8'),
      write: writeFile,
      remove: rm,
    },
    command: { register: async () => {} },
    prompt: { fill: async ({ text }) => (seen.prompt = text) },
    session: {
      id: async () => 'one',
      usage: async () => ({ context: { tokens: 100, breakdown: { rawMaxTokens: 400 } } }),
      cwd: async () => process.cwd(),
      surfaces: async () => (surface ? [surface] : []),
    },
    ui: {
      resolve: () => ELEMENTS,
      invalidate() {},
      toast() {},
      async blit({ key, source }) {
        seen.painted.push(key)
        return source && !seen.hasImages ? { deny: NO_IMAGES } : {}
      },
      place: async ({ id }) => ({ isPlaced: seen.placed.push(id) > 0 }),
      panes: async () => seen.panes,
      open: async pane => (seen.panes = [pane]),
      close: async () => (seen.panes = []),
    },
    process: {
      hookEnv: async () => hookEnv,
      async run([program, ...words], { stdin = '', env } = {}) {
        seen.ran.push(words.join(' '))
        const options = { input: stdin, env: { ...process.env, ...env }, encoding: 'utf8' }
        return spawnSync(program, words, options)
      },
      async open({ argv: [program, ...words], env }) {
        const options = { stdio: ['pipe', 'pipe', 'inherit'], env: { ...process.env, ...env } }
        const child = spawn(program, words, options)
        child.stdin.on('error', () => {})
        seen.children.push(child)
        const pieces = each(child.stdout.setEncoding('utf8'), 'data', { close: ['end'] })
        return { token: { child, pieces } }
      },
      async read({ token }) {
        const { done, value } = await token.pieces.next()
        return done ? { exit: {} } : { stream: 'stdout', text: value[0] }
      },
      send: async ({ token, text }) => token.child.stdin.write(text),
      close: async ({ token }) => token.child.stdin.end(),
    },
  }

  /** Resolves to the hook's answer, or to `{ passed }` with the event that it passed on. */
  async function raise(name, e) {
    const fits = ([key, value]) => typeof value === 'object' || e[key] === value
    const { hook } = hooks.find(h => h.name === name && Object.entries(h.matcher).every(fits))
    return hook($, e, async passed => (await runHooks(passed), { ...passed, passed }))
  }

  /** Those in the settings, as Claude Code runs them beneath every mod. */
  async function runHooks(e) {
    await seen.beforeHooks?.()
    const groups = (await settings()).hooks?.[e.hook_event_name] ?? []
    for (const { command } of groups.flatMap(group => group.hooks)) {
      const env = { ...process.env, ...hookEnv }
      spawnSync('/bin/sh', ['-c', command], { input: JSON.stringify(e), env })
    }
  }

  const render = (component, props, requestId = 'tama') =>
    raise('ui.render', { component, surface, requestId, props })

  return {
    seen,
    raise,
    runHooks,
    render,
    start: () => raise('session.start', { surface }),
    type: (args, columns = 120) => {
      const presentation = { columns, isFullscreen: true }
      return raise('command.run', { command: 'tama', args, presentation })
    },
    async lastReply() {
      const tree = await render('Placed', { id: seen.placed.at(-1) })
      return nodes(tree).filter(node => typeof node === 'string').join('')
    },
  }
}
