// The keys and clicks of the pane.

import { PANE, send, vacate } from './link.js'

/** A slash is left to Claude Code, so that /tama can be typed to close the pane. */
export function key($, e, next) {
  return e.key !== '/' && press($, e) ? {} : next(e)
}

export async function sheet($, e, next) {
  if (e.data.key === '/') await backToPrompt($)
  else if (e.data.key) press($, e.data)
  else send($, { type: 'click', ...e.data })
  return next(e)
}

export async function closed($, e, next) {
  const answer = await next(e)
  vacate($)
  return answer
}

/** A full pane hides the prompt, so it steps down to its ordinary seat. */
async function backToPrompt($) {
  await $.ui.open({ id: PANE.id })
  await $.prompt.fill({ text: '/' })
}

/** Says whether the key was one for the device. */
function press($, { key, ctrl, meta }) {
  if (ctrl || meta) return false
  send($, { type: 'key', name: { return: 'enter', ' ': 'space' }[key] ?? key })
  return true
}
