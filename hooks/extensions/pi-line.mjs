// The pet below Pi's editor.

import { keepShown } from './tama.mjs'

const NEWS = ['agent_start', 'tool_execution_start', 'tool_execution_end', 'agent_settled']

export function connect(line, pi) {
  let widget
  pi.on('session_start', (_, context) => {
    widget?.stop()
    if (context.mode !== 'tui') return
    const ask = () => ({
      host: 'pi',
      session_id: context.sessionManager.getSessionId(),
      cwd: context.cwd,
      context_window: { used_percentage: context.getContextUsage()?.percent },
    })
    widget = keepShown(line, ask, (rows) =>
      context.ui.setWidget('tama', rows.length ? rows : undefined, { placement: 'belowEditor' }),
    )
  })
  for (const name of NEWS) pi.on(name, () => widget?.refresh())
  pi.on('session_shutdown', () => widget?.stop())
}
