// Pi's events as reports. No handler returns anything, since that could change what Pi does.

import { ends, reporter } from './tama.mjs'

const PLAIN = {
  session_start: 'session_start',
  ui_prompt_start: 'needs_you',
  ui_prompt_end: 'answered',
  session_before_compact: 'compact_start',
  session_compact: 'compact_end',
  session_compact_failed: 'compact_end',
}

export function connect(hook, pi) {
  const { tell, flush } = reporter(hook)
  const inputs = new Map()
  let tokens = 0
  let reply = {}
  const on = (name, toReport) =>
    pi.on(name, (event, context) => {
      tell({ session: context.sessionManager.getSessionId(), cwd: context.cwd, ...toReport(event, context) })
    })

  for (const [name, event] of Object.entries(PLAIN)) on(name, () => ({ event }))
  // An input may be taken by another extension and start no turn, so it only says who starts one.
  let typed = false
  pi.on('input', (input, context) => {
    typed = context.hasUI && input.source !== 'extension'
  })
  on('agent_start', () => {
    const event = typed ? 'prompt' : 'turn_start'
    typed = false
    return { event }
  })
  on('tool_execution_start', ({ toolCallId: call, toolName: tool, args: input }) => {
    inputs.set(call, input)
    return { event: 'call_start', call, tool, input }
  })
  on('tool_execution_end', ({ toolCallId: call, toolName: tool, result, isError, durationMs }, context) => {
    const input = inputs.get(call)
    inputs.delete(call)
    // A call that another extension has blocked was never timed.
    if (isError && (context.signal?.aborted || durationMs === undefined)) return { event: 'call_cancel', call }
    const output = ends(result?.content?.map((block) => block.text ?? '').join('\n'))
    const status = result?.structuredContent?.exit_code
    return { event: 'call_end', call, tool, input, output, status, failed: isError, ms: durationMs }
  })
  // Pi's `turn_end` follows each reply of the model. The turn is over when it has settled.
  pi.on('turn_end', ({ message }) => {
    reply = message
    tokens += message.usage?.output ?? 0
  })
  on('agent_settled', ({ aborted }) => {
    const event = aborted ? 'interrupt' : reply.stopReason === 'error' ? 'turn_fail' : 'turn_end'
    const report = { event, tokens, error: reply.errorMessage }
    ;[tokens, reply] = [0, {}]
    return report
  })
  on('session_shutdown', () => ({ event: 'session_end' }))
  pi.on('session_shutdown', async () => void (await flush()))
}
