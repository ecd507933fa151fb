// tama inside Claude Code. Every rule and picture comes from the installed program, through
// `tama pane`; docs/plugin.md describes what the two say to each other.

import * as draw from './draw.js'

const PROTOCOL = 1
const PANE = { id: 'tama', title: 'tama', focus: true, rows: 24, columns: 84 }
const LONGEST_COMMAND_MS = 600_000
const NOT_INSTALLED =
  'This plugin needs the tama program, of the same version. Install it from its checkout or git ' +
  'URL: `uv tool install PATH` or `pipx install git+URL`. Do not install it by name: "tama" on ' +
  'PyPI is another project. Then run /tama again.'

let search // A promise of { program, hook }, or of undefined when tama is not installed.
let deliveries = Promise.resolve() // The events on their way to tama, in order.
let server // A promise of the running `tama pane`'s token.
let shown = {} // The latest of everything that it has sent.
const rooms = new Map() // For each site, its request id and the size that tama was last told.
const replies = new Map() // What commands have printed, by the id of their transcript row.

/** @type {import('claude-code').Register} */
export function register(on) {
  on('session.start', start)
  on('session.attach', attach)
  on('session.measure', measure)
  on('command.run', { command: 'tama' }, command)

  on('tool.call', announceCall)
  on('classic.SessionStart', relay)
  on('classic.UserPromptSubmit', relay)
  on('classic.PostToolUse', relay)
  on('classic.PostToolUseFailure', relay)
  on('classic.PermissionRequest', relay)
  on('classic.PermissionDenied', relay)
  on('classic.Notification', relay)
  on('classic.SubagentStart', relay)
  on('classic.SubagentStop', relay)
  on('classic.Stop', relay)
  on('classic.StopFailure', relay)
  on('classic.Interrupt', relay)
  on('classic.SessionEnd', relayLast)

  on('ui.render', { component: 'AbovePrompt' }, band)
  on('ui.render', { component: 'Pane', requestId: 'tama' }, device)
  on('ui.render', { component: 'Spinner' }, spinner)
  on('ui.render', { component: 'PromptHint' }, hint)
  on('ui.render', { component: 'Placed', props: { plugin: 'tama' } }, reply)
  on('ui.key', { component: 'Pane', requestId: 'tama' }, key)
  on('ui.message', { element: 'clicks' }, click)
  on('ui.close', { id: 'tama' }, closed)
}

// Finding tama

function installed($) {
  return (search ??= find($))
}

/** An app started from the dock may lack the folder that uv and pipx add to a shell's PATH. */
async function find($) {
  const home = (await $.env.get('HOME')) ?? (await $.env.get('USERPROFILE'))
  for (const program of ['tama', `${home}/.local/bin/tama`]) {
    try {
      const answer = JSON.parse((await $.process.run([program, 'pane', '--hello'])).stdout)
      if (answer.protocol === PROTOCOL) return { program, hook: answer.hook }
    } catch {
      // It is missing, or it is the other project's command.
    }
  }
}

async function start($, e, next) {
  await $.command.register({
    name: 'tama',
    description: 'Open or close your pet, or run a tama command',
    argumentHint: '[feed | play left | card | help | ...]',
    immediate: true,
  })
  if (e.surface) serve($)
  return next(e)
}

function attach($, e, next) {
  serve($)
  return next(e)
}

// Feeding it: the same launcher as tama's own hooks, but the agent does not wait for it.

function deliver($, payload) {
  deliveries = deliveries
    .then(async () => {
      const tama = await installed($)
      if (tama) await $.process.run(tama.hook, { stdin: JSON.stringify(await payload) })
    })
    .catch(() => {})
}

function relay($, e, next) {
  deliver($, e)
  return next(e)
}

async function relayLast($, e, next) {
  deliver($, e)
  await deliveries
  return next(e)
}

function announceCall($, e, next) {
  deliver($, preToolUse($, e))
  return next(e)
}

/** A mod's own PreToolUse names neither the session nor the subagent, so this stands in. */
async function preToolUse($, { tool, tool_use_id, agentId, ...tool_input }) {
  const where = { session_id: await $.session.id(), cwd: await $.session.cwd(), agent_id: agentId }
  return { hook_event_name: 'PreToolUse', ...where, tool_name: tool, tool_use_id, tool_input }
}

async function measure($, e, next) {
  const limit = ({ kind, percentUsed, resetsAt }) => [
    kind,
    { used_percentage: percentUsed, resets_at: Date.parse(resetsAt) / 1000 },
  ]
  const usage = {
    session_id: await $.session.id(),
    cwd: await $.session.cwd(),
    context_window: { used_percentage: e.context.percent },
    rate_limits: Object.fromEntries(e.rateLimits.map(limit)),
  }
  send($, { type: 'usage', usage })
  return next(e)
}

// The process that draws. Claude Code ends it on exit, and it also leaves when its input closes.

function serve($) {
  return (server ??= open($).catch(() => void (server = undefined)))
}

async function open($) {
  const { program } = await installed($)
  const { token } = await $.process.open({ argv: [program, 'pane'] })
  listen($, token)
  return token
}

async function listen($, token) {
  let unfinished = ''
  try {
    for (let piece; !(piece = await $.process.read({ token })).exit; ) {
      if (piece.stream !== 'stdout') continue
      const lines = (unfinished + piece.text).split('\n')
      unfinished = lines.pop()
      for (const line of lines) await take($, JSON.parse(line))
    }
  } catch {
    await $.process.close({ token }).catch(() => {})
  }
  server = undefined
  shown = {}
  rooms.clear()
  await $.ui.close({ id: PANE.id }).catch(() => {})
  $.ui.invalidate('ui.render')
}

async function take($, { toast, close, cells, ...news }) {
  Object.assign(shown, news)
  if (toast) $.ui.toast(toast, { timeoutMs: 8000 })
  if (close) await $.ui.close({ id: PANE.id })
  for (const [site, fresh] of Object.entries(cells ?? {})) {
    shown[site].cells = fresh
    const requestId = rooms.get(site)?.requestId
    if (requestId) await $.ui.blit({ requestId, key: site, cells: fresh })
  }
  if (Object.keys(news).length) $.ui.invalidate('ui.render')
}

async function send($, message) {
  const token = await server
  if (token) await $.process.send({ token, text: `${JSON.stringify(message)}\n` }).catch(() => {})
}

function offer($, site, requestId, columns, rows) {
  const size = `${columns}x${rows}`
  if (!server || rooms.get(site)?.size === size) return
  rooms.set(site, { requestId, size })
  send($, { type: 'room', site, columns, rows })
}

// /tama

async function command($, e) {
  if (!(await installed($))) search = undefined // It may have been installed since.
  const tama = await installed($)
  if (!tama) return say($, { rows: [[[NOT_INSTALLED]]], code: 1 })
  const isDrawn = (await $.session.surfaces()).length > 0
  if (isDrawn && !e.args.trim()) return togglePane($, e)
  const printed = await run($, e.args, e.presentation.columns)
  if (isDrawn) serve($)
  return say($, printed)
}

async function togglePane($, e) {
  if ((await $.ui.panes()).length) {
    await $.ui.close({ id: PANE.id })
    return {}
  }
  if (!shown.line) {
    // Whatever keeps the pet from being drawn, any command runs into too, and explains.
    const printed = await run($, 'status', e.presentation.columns)
    if (printed.code) return say($, printed)
  }
  await serve($)
  await $.ui.open(PANE)
  return {}
}

/** The line goes to tama as one argument. No shell sees it, and nothing can prompt. */
async function run($, line, columns = 80) {
  const { program } = await installed($)
  await deliveries
  try {
    const { stdout } = await $.process.run([program, 'pane', `--run=${line}`], {
      env: { COLUMNS: String(columns - 4) },
      timeoutMs: LONGEST_COMMAND_MS,
    })
    return JSON.parse(stdout)
  } catch (error) {
    search = undefined
    return { rows: [[[(await installed($)) ? `tama: ${error.message}` : NOT_INSTALLED]]], code: 1 }
  }
}

/** A command's own text would reach the model with the next prompt. A placed row never does. */
async function say($, { rows, code }) {
  const id = crypto.randomUUID()
  replies.set(id, rows)
  if (!rows.length || (await $.ui.place({ id })).isPlaced) return { exitCode: code }
  replies.delete(id)
  for (const row of rows) $.ui.log(row.map(([text]) => text).join(''))
  return { exitCode: code }
}

// Drawing

function band($, e, next) {
  const { bodyColumns, maxRows, hasSurvey, isCollapsed } = e.props
  const elements = $.ui.resolve(e)
  if (e.surface !== 'terminal') {
    return shown.folded && !hasSurvey ? draw.lines(elements, [shown.line]) : next(e)
  }
  offer($, 'band', e.requestId, bodyColumns, hasSurvey || isCollapsed ? 0 : maxRows)
  if (isCollapsed && shown.folded) return draw.lines(elements, [shown.line])
  return shown.band && !hasSurvey ? draw.picture(elements, 'band', shown.band) : next(e)
}

function device($, e) {
  const elements = $.ui.resolve(e)
  const { Box, Client } = elements
  const { bodyColumns, scroll, placement } = e.props
  if (e.surface !== 'terminal') {
    offer($, 'egg', e.requestId, 1, 1)
    return shown.egg ? draw.egg(elements, shown.egg, shown.line, line => run($, line)) : Box({})
  }
  const rows = placement === 'inline' ? Math.min(PANE.rows, scroll.bodyRows) : scroll.bodyRows
  offer($, 'device', e.requestId, bodyColumns, rows)
  if (!shown.device) return Box({ height: rows })
  const { columns: width, rows: height } = shown.device
  const clicks = Client({ key: 'clicks', module: './clicks.js', width, height })
  const sheet = Box({ position: 'absolute', left: 0, top: 0, children: clicks })
  return draw.picture(elements, 'device', shown.device, sheet)
}

function spinner($, e, next) {
  if (!shown.face) return next(e)
  return next({ ...e, props: { ...e.props, suffix: `${e.props.suffix} ${shown.face}` } })
}

function hint($, e, next) {
  if (!shown.hint) return next(e)
  const tail = [e.props.tail, shown.hint].filter(Boolean).join(' · ')
  return next({ ...e, props: { ...e.props, tail } })
}

function reply($, e, next) {
  const rows = replies.get(e.props.id)
  const elements = $.ui.resolve(e)
  return rows ? elements.Box({ paddingLeft: 2, children: draw.lines(elements, rows) }) : next(e)
}

// Keys and clicks

function key($, e, next) {
  if (e.ctrl || e.meta || !shown.device) return next(e)
  send($, { type: 'key', name: e.key === 'return' ? 'enter' : e.key })
  return {}
}

function click($, e, next) {
  send($, { type: 'click', ...e.data })
  return next(e)
}

function closed($, e, next) {
  for (const site of ['device', 'egg']) offer($, site, e.id, 0, 0)
  return next(e)
}
