// The process that draws: JSON lines both ways. It leaves when its input closes.

import { installed } from './program.js'
import { say } from './replies.js'

const TOAST_MS = 8000

export const PANE = { id: 'tama', focus: true, rows: 24, columns: 84 }

/** The latest of everything that tama has sent. */
export const shown = new Map()

const rooms = new Map() // For each site, its request id and the size that tama was last told.
let connection // A promise of the process's token.

export function connect($) {
  return (connection ??= open($).catch(() => void (connection = undefined)))
}

export function attach($, e, next) {
  connect($)
  return next(e)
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
  const { program } = await installed($)
  const argv = [program, 'pane', `--session=${await $.session.id()}`]
  const { token } = await $.process.open({ argv })
  rooms.clear()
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
  if (heard.stderr) await say($, { rows: [[[heard.stderr.trim().split('\n').pop()]]] })
}

async function take($, { toast, close, repaints = [], ...news }) {
  for (const [name, value] of Object.entries(news)) shown.set(name, value)
  if (toast) $.ui.toast(toast, { timeoutMs: TOAST_MS })
  if (close) await closePane($)
  for (const [site, index, cells] of repaints) {
    shown.get(site).cells[index] = cells
    await $.ui.blit({ requestId: rooms.get(site).requestId, key: `${site}${index}`, cells })
  }
  if (Object.keys(news).length) $.ui.invalidate('ui.render')
}

/** No frozen pet stays behind. The next /tama starts the process again. */
async function forget($, token) {
  connection = undefined
  shown.clear()
  $.ui.invalidate('ui.render')
  await Promise.allSettled([closePane($), $.process.close({ token })])
}
