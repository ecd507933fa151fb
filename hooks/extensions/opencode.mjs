// OpenCode's events as reports. A subagent has a session of its own, which is told as its parent's.

import { ends, reporter } from './tama.mjs'

const REFUSED = /^The user (rejected|dismissed)|^The user has specified a rule|^Tool execution aborted/

export function connect(hook, { directory }) {
  const reports = reporter(hook)
  const parents = new Map()
  const turns = new Map() // By session: the report that will end the turn that is running.
  const calls = new Set() // Those that are running. A fork or a compaction repeats finished ones.
  const dialogs = new Map() // The call that each open request is about.

  const rootOf = (id) => (parents.has(id) ? rootOf(parents.get(id)) : id)
  const tell = (id, report) =>
    reports.tell({ session: rootOf(id), agent: parents.has(id) ? id : '', cwd: directory, ...report })
  const note = (id, facts) => Object.assign(turns.get(id) ?? {}, facts)

  function begin(id, event) {
    if (!turns.has(id)) turns.set(id, { event: 'turn_end', tokens: 0 })
    tell(id, { event: parents.has(id) ? 'agent_start' : event })
  }

  function finish({ sessionID, callID: call, tool, state }) {
    const { input, error, metadata, time } = state
    // A command that the user has stopped completes, with no exit status.
    if (REFUSED.test(error ?? '') || (metadata?.exit === null && state.output?.includes('User aborted'))) {
      note(sessionID, { event: 'interrupt' })
      return tell(sessionID, { event: 'call_cancel', call })
    }
    const result = { output: ends(error ?? state.output), status: metadata?.exit, ms: time.end - time.start }
    tell(sessionID, { event: 'call_end', call, tool, input, failed: state.status === 'error', ...result })
  }

  const parts = {
    tool: (part) => ['completed', 'error'].includes(part.state.status) && calls.delete(part.callID) && finish(part),
    // The model is answering again, so it has got over a refusal or an error.
    'step-start': ({ sessionID }) => note(sessionID, { event: 'turn_end' }),
    'step-finish': ({ sessionID, tokens }) => {
      const turn = turns.get(sessionID)
      if (turn) turn.tokens += tokens.output + tokens.reasoning
    },
  }
  const meet = ({ info }) => info.parentID && parents.set(info.id, info.parentID)
  const ask = ({ id, sessionID, tool }) => {
    dialogs.set(id, tool?.callID ?? id)
    tell(sessionID, { event: 'needs_you', call: dialogs.get(id) })
  }
  const answer = ({ requestID, sessionID }) => {
    tell(sessionID, { event: 'answered', call: dialogs.get(requestID) })
    dialogs.delete(requestID)
  }
  const events = {
    'session.created': (about) => meet(about) || tell(about.info.id, { event: 'session_start' }),
    'session.updated': meet,
    'session.deleted': ({ info }) => info.parentID || tell(info.id, { event: 'session_end' }),
    'session.status': ({ sessionID, status }) =>
      status.type === 'busy' && !turns.has(sessionID) && begin(sessionID, 'turn_start'),
    'session.error': ({ sessionID, error }) =>
      note(sessionID, {
        event: error?.name === 'MessageAbortedError' ? 'interrupt' : 'turn_fail',
        error: `${error?.data?.statusCode ?? error?.name} ${error?.data?.message}`,
      }),
    'session.idle': ({ sessionID }) => {
      if (turns.has(sessionID)) tell(sessionID, turns.get(sessionID))
      turns.delete(sessionID)
    },
    'session.compacted': ({ sessionID }) => tell(sessionID, { event: 'compact_end' }),
    'message.part.updated': ({ part }) => parts[part.type]?.(part),
    'permission.asked': ask,
    'question.asked': ask,
    'permission.replied': answer,
    'question.replied': answer,
    'question.rejected': answer,
  }

  const handlers = {
    event: ({ event }) => events[event.type]?.(event.properties),
    'chat.message': ({ sessionID }, { parts }) =>
      begin(sessionID, parts.every((part) => part.synthetic) ? 'turn_start' : 'prompt'),
    'tool.execute.before': ({ sessionID, callID: call, tool }, { args: input }) => {
      calls.add(call)
      tell(sessionID, { event: 'call_start', call, tool, input })
    },
    'experimental.session.compacting': ({ sessionID }) => tell(sessionID, { event: 'compact_start' }),
    dispose: reports.flush,
  }
  // An error in a handler would fail the user's call.
  const quiet = (handler) => async (input, output) => {
    try {
      await handler(input, output)
    } catch {}
  }
  return Object.fromEntries(Object.entries(handlers).map(([name, handler]) => [name, quiet(handler)]))
}
