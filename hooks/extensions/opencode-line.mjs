// The pet at the foot of OpenCode's screen.

import { keepShown } from './tama.mjs'

const NEWS = ['session.status', 'permission.asked', 'permission.replied', 'question.asked']

// `drawing` is OpenCode's own `@opentui/core`, which only a file in its config folder can import.
export function connect(line, api, drawing) {
  let text
  let rows = []
  const show = (latest) => {
    rows = latest
    if (!text || text.isDestroyed) return
    text.visible = rows.length > 0
    text.content = new drawing.StyledText(chunks(rows.join('\n'), drawing, api.theme.current.text))
  }
  const app_bottom = () => {
    text = new drawing.TextRenderable(api.renderer, { flexShrink: 0, marginLeft: 2, wrapMode: 'none' })
    show(rows)
    return text
  }
  api.slots.register({ slots: { app_bottom } })
  const widget = keepShown(line, () => about(api), show, { COLORTERM: 'truecolor' })
  for (const name of NEWS) api.event.on(name, widget.refresh)
  api.lifecycle.onDispose(widget.stop)
}

function about({ route, state }) {
  const open = route.current.params?.sessionID
  const session_id = open && (state.session.get(open)?.parentID ?? open)
  const last = session_id && state.session.messages(session_id).findLast((message) => message.tokens?.output)
  const size = last && state.provider.find(({ id }) => id === last.providerID)?.models[last.modelID]?.limit.context
  const used_percentage = size ? (100 * last.tokens.total) / size : undefined
  return { host: 'opencode', session_id, cwd: state.path.directory, context_window: { used_percentage } }
}

// OpenCode takes styled pieces, and no escape codes. Each of tama's codes sets the whole style.
function chunks(ansi, { RGBA, TextAttributes }, ink) {
  return `\x1b[0m${ansi}`.split('\x1b[').slice(1).map((piece) => {
    const codes = piece.slice(0, piece.indexOf('m'))
    const [, bold, ...colours] = /^0(;1)?(?:;38;2;(\d+;\d+;\d+))?(?:;48;2;(\d+;\d+;\d+))?/.exec(codes) ?? []
    const [fg = ink, bg] = colours.map((rgb) => rgb && RGBA.fromInts(...rgb.split(';').map(Number)))
    return { __isChunk: true, text: piece.slice(codes.length + 1), fg, bg, attributes: bold ? TextAttributes.BOLD : 0 }
  })
}
