/** An invisible sheet over the device. Only such a module hears clicks, or a full pane's keys. */
export default function Sheet({ isFull }, surface) {
  surface.onPointer(({ type, button, x, y }) => {
    if (type === 'down' && button === 'left') surface.post({ x, y })
  })
  if (isFull) surface.onKey(pressed => surface.post(pressed))
  return surface.elements.Box({})
}
