// What `tama pane` sends, as Claude Code's elements. Each function takes the surface's table.

/** A grid becomes a Raster, whose key is the site's name and its index, for repainting. */
export function picture(elements, site, { columns, rows, shelves, cells }, ...overlays) {
  const { Box, Raster } = elements
  const piece = ({ index, spans, ...size }) =>
    spans
      ? Box({ width: size.columns, flexShrink: 0, children: line(elements, spans, 'truncate') })
      : Raster({ key: `${site}${index}`, cells: cells[index], ...size })
  const children = [...shelves.map(shelf => Box({ children: shelf.map(piece) })), ...overlays]
  return Box({ width: columns, height: rows, flexDirection: 'column', children })
}

export function lines(elements, rows) {
  return elements.Box({ flexDirection: 'column', children: rows.map(row => line(elements, row)) })
}

/** The device for surfaces that are not a terminal: its SVG, what it says, and real buttons. */
export function egg(elements, { svg, alt, said, buttons }, press) {
  const { Box, Button, Svg } = elements
  const button = ({ label, command }) =>
    Button({ key: command, label, onPress: () => press(command) })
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
