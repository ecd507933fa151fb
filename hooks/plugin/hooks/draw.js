// What `tama pane` sends, as Claude Code's elements. Each function takes the surface's table.

/** The key of a Raster or an Image is the site's name and its index, for repainting. */
export function picture(elements, site, { columns, rows, shelves, images, cells }, ...overlays) {
  const { Box, Image, Raster } = elements
  const words = spans => (spans.length ? line(elements, spans, 'truncate') : [])
  const piece = ({ index, spans, ...size }) =>
    spans
      ? Box({ width: size.columns, flexShrink: 0, children: words(spans) })
      : Raster({ key: `${site}${index}`, cells: cells[index], ...size })
  const image = ({ index, left, top, ...size }) => {
    const source = { png: cells[index] }
    const children = Image({ key: `${site}${index}`, source, alt: ' ', ...size })
    return Box({ position: 'absolute', left, top, children })
  }
  const shelf = pieces => Box({ minHeight: 1, flexShrink: 0, children: pieces.map(piece) })
  const children = [...shelves.map(shelf), ...images.map(image), ...overlays]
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
