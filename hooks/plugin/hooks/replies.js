// What commands print. Mid-turn, a command's own text reaches the model; a placed row never does.

import * as draw from './draw.js'

export const MARGIN = 4

const replies = new Map() // By the id of their row in the transcript.

export async function say($, { rows, code }) {
  const lines = rows.map(row => row.map(([text]) => text).join(''))
  if (!(await $.session.surfaces()).length) {
    return { text: lines.join('\n'), isTextDisplayOnly: true, exitCode: code }
  }
  const id = crypto.randomUUID()
  replies.set(id, rows)
  if (rows.length && !(await $.ui.place({ id })).isPlaced) lines.forEach(line => $.ui.log(line))
  return { exitCode: code }
}

export function reply($, e, next) {
  const rows = replies.get(e.props.id)
  const elements = $.ui.resolve(e)
  if (!rows) return next(e)
  return elements.Box({ marginTop: 1, paddingLeft: 2, children: draw.lines(elements, rows) })
}
