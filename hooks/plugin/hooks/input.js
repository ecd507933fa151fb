// The keys and clicks of the pane.

import { send, shown, vacate } from './link.js'

/** A slash is left to Claude Code, so that /tama can be typed to close the pane. */
export function key($, e, next) {
  if (e.ctrl || e.meta || e.key === '/' || !shown.get('device')) return next(e)
  send($, { type: 'key', name: e.key === 'return' ? 'enter' : e.key })
  return {}
}

export function click($, e, next) {
  send($, { type: 'click', ...e.data })
  return next(e)
}

export async function closed($, e, next) {
  const answer = await next(e)
  vacate($)
  return answer
}
