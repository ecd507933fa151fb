// What `tama pane` sends, as Claude Code's elements. Each function takes the surface's table.

/** The cells go in a Raster, which repaints cheaply. Words that it cannot hold lie over it. */
export function picture(elements, key, { columns, rows, cells, words }, ...overlays) {
  const { Box, Raster } = elements
  const laid = ([left, top, spans]) =>
    Box({ position: 'absolute', left, top, children: line(elements, spans, 'truncate') })
  const children = [Raster({ key, columns, rows, cells }), ...words.map(laid), ...overlays]
  return Box({ width: columns, height: rows, children })
}

export function lines(elements, rows) {
  return elements.Box({ flexDirection: 'column', children: rows.map(row => line(elements, row)) })
}

/** The device for surfaces that are not a terminal: its SVG, what it says, and real buttons. */
export function egg(elements, { svg, alt, said, buttons }, press) {
  const { Box, Button, Svg } = elements
  const button = ({ label, command }) => Button({ key: command, label, onPress: () => press(command) })
  const children = [
    Svg({ source: svg, alt, isInteractive: true }),
    line(elements, said),
    Box({ flexWrap: 'wrap', justifyContent: 'center', gap: 1, children: buttons.map(button) }),
  ]
  return Box({ flexDirection: 'column', alignItems: 'center', gap: 1, children })
}

function line({ Text }, spans, wrap = 'wrap') {
  const styled = ([text, color, backgroundColor, bold]) =>
    Text({
      children: text,
      ...(color && { color }),
      ...(backgroundColor && { backgroundColor }),
      ...(bold && { weight: 'bold' }),
    })
  return Text({ mono: true, wrap, children: spans.length ? spans.map(styled) : ' ' })
}
