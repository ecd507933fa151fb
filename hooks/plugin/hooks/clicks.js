/** An invisible sheet over the device. Only a surface module such as this is told of clicks. */
export default function Clicks(props, surface) {
  surface.onPointer(({ type, button, x, y }) => {
    if (type === 'down' && button === 'left') surface.post({ x, y })
  })
  return surface.elements.Box({})
}
