// tama inside Claude Code. Every rule and picture comes from the installed program, through
// `tama pane`; docs/architecture.md describes what the two say to each other.

import { command, start, unsay } from './command.js'
import { announceCall, followState, measure } from './feeding.js'
import { relay, relayFirst, relayLast, relayPrompt, relayStop } from './feeding.js'
import { closed, key, sheet } from './input.js'
import { attach } from './link.js'
import { nameProgram } from './program.js'
import { reply } from './replies.js'
import { band, device, hint, spinner, statusLine } from './sites.js'

/** @type {import('claude-code').Register} */
export function register(on) {
  on('session.start', start)
  on('session.attach', attach)
  on('command.run', { command: 'tama' }, command)
  on('command.run', { command: 'tamagotchi' }, command)
  on('session.append', { door: 'command' }, unsay)
  on('skill.prompt', { pluginName: 'tama' }, nameProgram)

  on('session.measure', measure)
  on('session.state', followState)
  on('tool.call', announceCall)
  on('classic.SessionStart', relayFirst)
  on('classic.UserPromptSubmit', relayPrompt)
  on('classic.PostToolUse', relay)
  on('classic.PostToolUseFailure', relay)
  on('classic.PermissionRequest', relay)
  on('classic.PermissionDenied', relay)
  on('classic.Notification', relay)
  on('classic.SubagentStart', relay)
  on('classic.SubagentStop', relay)
  on('classic.Stop', relayStop)
  on('classic.StopFailure', relay)
  on('classic.Interrupt', relay)
  on('classic.PreCompact', relay)
  on('classic.SessionEnd', relayLast)

  on('ui.render', { component: 'AbovePrompt' }, band)
  on('ui.render', { component: 'Pane', requestId: 'tama' }, device)
  on('ui.render', { component: 'Spinner' }, spinner)
  on('ui.render', { component: 'StatusLine' }, statusLine)
  on('ui.render', { component: 'PromptHint' }, hint)
  on('ui.render', { component: 'Placed', props: { plugin: 'tama' } }, reply)

  on('ui.key', { component: 'Pane', requestId: 'tama' }, key)
  on('ui.message', { requestId: 'tama' }, sheet)
  on('ui.close', { id: 'tama' }, closed)
}
