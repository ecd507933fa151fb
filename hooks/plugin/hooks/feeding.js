// The agent's work goes to the same launcher as tama's own hooks, but the agent does not wait.

import { send } from './link.js'
import { installed } from './program.js'

let deliveries = Promise.resolve()
let wasWaiting = false

/** Resolves once tama has every event so far. */
export function delivered() {
  return deliveries
}

export function relay($, e, next) {
  deliver($, e)
  return next(e)
}

/** `/clear` and `/resume` go on under another session's id. */
export function relayFirst($, e, next) {
  send($, { type: 'session', id: e.session_id })
  deliver($, e)
  return next(e)
}

export async function relayLast($, e, next) {
  await deliver($, e)
  return next(e)
}

export function announceCall($, e, next) {
  deliver($, preToolUse($, e))
  return next(e)
}

/** No classic event says that a permission was given, and the call may then run for minutes. */
export async function followState($, e, next) {
  const isAnswered = wasWaiting && e.status !== 'waiting'
  wasWaiting = e.status === 'waiting'
  if (isAnswered) deliver($, { hook_event_name: 'Answered', ...(await whereabouts($)) })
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
  send($, { type: 'usage', usage })
  return next(e)
}

/** One at a time, to keep their order. A delivery that fails must not disturb the agent. */
function deliver($, payload) {
  const hand = async () => {
    const tama = await installed($)
    if (tama) await $.process.run(tama.hook, { stdin: JSON.stringify(await payload) })
  }
  return (deliveries = deliveries.then(hand).catch(() => {}))
}

/** A mod's own PreToolUse names neither the session nor the subagent, so this stands in. */
async function preToolUse($, { tool, tool_use_id, agentId, ...tool_input }) {
  const call = { agent_id: agentId, tool_name: tool, tool_use_id, tool_input }
  return { hook_event_name: 'PreToolUse', ...(await whereabouts($)), ...call }
}

async function whereabouts($) {
  return { session_id: await $.session.id(), cwd: await $.session.cwd() }
}
