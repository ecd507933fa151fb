// The agent's work, as the events that tama's own hooks would be given.

import { revive, tell } from './link.js'
import { delivered, hand } from './post.js'

let wasWaiting = false

export function relay($, e, next) {
  return hand($, e, () => next(e))
}

/** `/clear` and `/resume` go on under another session's id. */
export function relayFirst($, e, next) {
  tell($, { type: 'session', id: e.session_id })
  return relay($, e, next)
}

export function relayPrompt($, e, next) {
  revive($)
  return relay($, e, next)
}

/** With no screen, Claude Code ends the process as soon as the turn is over. */
export async function relayStop($, e, next) {
  return (await $.session.surfaces()).length ? relay($, e, next) : relayLast($, e, next)
}

export async function relayLast($, e, next) {
  const answer = await relay($, e, next)
  await delivered($)
  return answer
}

/** A mod's own PreToolUse names neither the session nor the subagent, so this stands in. */
export async function announceCall($, e, next) {
  const { tool, tool_use_id, agentId, ...tool_input } = e
  const call = { agent_id: agentId, tool_name: tool, tool_use_id, tool_input }
  await hand($, { hook_event_name: 'PreToolUse', ...(await whereabouts($)), ...call })
  return next(e)
}

/** No classic event says that a permission was given, and the call may then run for minutes. */
export async function followState($, e, next) {
  const isAnswered = wasWaiting && e.status !== 'waiting'
  wasWaiting = e.status === 'waiting'
  if (isAnswered) await hand($, { hook_event_name: 'Answered', ...(await whereabouts($)) })
  return next(e)
}

/** As on the status line, the context is full where it is compacted. A summary costs no request. */
export async function measure($, e, next) {
  const { tokens, breakdown } = (await $.session.usage({ breakdown: 'summary' })).context
  const limit = ({ kind, percentUsed, resetsAt }) => [
    kind,
    { used_percentage: percentUsed, resets_at: Date.parse(resetsAt) / 1000 },
  ]
  const usage = {
    ...(await whereabouts($)),
    context_window: {
      used_percentage: (100 * tokens) / breakdown.rawMaxTokens,
      context_window_size: breakdown.rawMaxTokens,
    },
    rate_limits: Object.fromEntries(e.rateLimits.map(limit)),
  }
  tell($, { type: 'usage', usage })
  return next(e)
}

async function whereabouts($) {
  return { session_id: await $.session.id(), cwd: await $.session.cwd() }
}
