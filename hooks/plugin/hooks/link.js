// The process that draws and takes the events: JSON lines both ways, until its input closes.

import { abandoned, offered, opened, taken } from './post.js'
import { installed } from './program.js'
import { say } from './replies.js'

const TOAST_MS = 8000

export const PANE = { id: 'tama', focus: true, rows: 24, columns: 84 }

/** The latest of everything that tama has sent. */
export const shown = new Map()

const rooms = new Map() // For each site, its request id and the size that tama was last told.
let connection // A promise of the process's token.
let isSeen = false // A session with no screen only feeds the pet.
let hasFailed = false

export function connect($) {
  return (connection ??= open($).catch(() => void (connection = undefined)))
}

export function attach($, e, next) {
  isSeen = true
  connect($).then(async () => tell($, { type: 'session', id: await $.session.id() }))
  return next(e)
}

/** Start the process if there is none, unless the last one said why it could not go on. */
export function revive($) {
  if (!hasFailed) connect($)
}

/** Send what only matters to a drawing. */
export async function tell($, message) {
  if ((await connection) && isSeen) await send($, message)
}

export async function send($, message) {
  const token = await connection
  if (token) await $.process.send({ token, text: `${JSON.stringify(message)}\n` }).catch(() => {})
}

/** Tell tama how many cells a site has. None means that it is closed. */
export function offer($, site, requestId, columns, rows) {
  const size = `${columns}x${rows}`
  if (!connection || rooms.get(site)?.size === size) return
  rooms.set(site, { requestId, size })
  send($, { type: 'room', site, columns, rows })
}

export function vacate($) {
  for (const site of ['device', 'egg']) offer($, site, PANE.id, 0, 0)
}

export async function closePane($) {
  await $.ui.close({ id: PANE.id })
  vacate($)
}

async function open($) {
  rooms.clear() // Now, since what is offered while it starts does reach the new process.
  const { program, env } = await installed($)
  isSeen ||= (await $.session.surfaces()).length > 0
  const argv = [program, 'pane', `--session=${isSeen ? await $.session.id() : ''}`]
  const { CLAUDE_PID } = await $.process.hookEnv()
  const { token } = await $.process.open({ argv, env: { ...env, CLAUDE_PID } })
  opened(token)
  listen($, token)
    .finally(() => forget($, token))
    .catch(() => {})
  return token
}

/** Until the process ends. If it gives a reason, such as a broken rules.toml, the user is told. */
async function listen($, token) {
  const heard = { stdout: '', stderr: '' }
  for (let piece; !(piece = await $.process.read({ token })).exit; ) {
    heard[piece.stream] += piece.text
    const lines = heard.stdout.split('\n')
    heard.stdout = lines.pop()
    for (const line of lines) await take($, JSON.parse(line))
  }
  hasFailed = Boolean(heard.stderr)
  if (hasFailed && isSeen) await say($, { rows: [[[heard.stderr.trim().split('\n').pop()]]] })
}

async function take($, { toast, close, repaints = [], offer, taken: number, ...news }) {
  if (offer) offered($, offer).catch(() => {})
  if (number) taken(number)
  for (const [name, value] of Object.entries(news)) shown.set(name, value)
  if (toast) $.ui.toast(toast, { timeoutMs: TOAST_MS })
  if (close) await closePane($)
  for (const [site, index, cells] of repaints) {
    const { cells: all, images } = shown.get(site)
    const isImage = images.some(image => image.index === index)
    const paint = isImage ? { source: { png: cells } } : { cells }
    all[index] = cells
    await $.ui.blit({ requestId: rooms.get(site).requestId, key: `${site}${index}`, ...paint })
  }
  if (Object.keys(news).length) $.ui.invalidate('ui.render')
}

/** No frozen pet stays behind. The next prompt or /tama starts the process again. */
async function forget($, token) {
  connection = undefined
  abandoned($)
  shown.clear()
  $.ui.invalidate('ui.render')
  await Promise.allSettled([closePane($), $.process.close({ token })])
}
