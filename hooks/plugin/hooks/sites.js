// The places in Claude Code where the pet shows.

import * as draw from './draw.js'
import { PANE, offer, shown } from './link.js'
import { run } from './program.js'
import { say } from './replies.js'

export function band($, e, next) {
  const { bodyColumns, maxRows, hasSurvey, isCollapsed } = e.props
  const isTerminal = e.surface === 'terminal'
  if (isTerminal) offer($, 'band', e.requestId, bodyColumns, hasSurvey || isCollapsed ? 1 : maxRows)
  const drawing = shown.get(isTerminal ? 'band' : 'line')
  if (!drawing || hasSurvey) return next(e)
  const elements = $.ui.resolve(e)
  return isTerminal ? draw.picture(elements, 'band', drawing) : draw.lines(elements, [drawing])
}

export function device($, e) {
  return e.surface === 'terminal' ? cellDevice($, e) : svgDevice($, e)
}

export function spinner($, e, next) {
  if (!shown.get('face')) return next(e)
  return next({ ...e, props: { ...e.props, suffix: `${e.props.suffix} ${shown.get('face')}` } })
}

export function hint($, e, next) {
  if (!shown.get('hint')) return next(e)
  const tail = [e.props.tail, shown.get('hint')].filter(Boolean).join(' · ')
  return next({ ...e, props: { ...e.props, tail } })
}

function cellDevice($, e) {
  const elements = $.ui.resolve(e)
  const { Box, Client } = elements
  const { bodyColumns, scroll, placement } = e.props
  const rows = placement === 'inline' ? Math.min(PANE.rows, scroll.bodyRows) : scroll.bodyRows
  offer($, 'device', e.requestId, bodyColumns, rows)
  const drawing = shown.get('device')
  if (!drawing) return Box({ height: rows })
  const size = { width: drawing.columns, height: drawing.rows }
  const props = { isFull: placement === 'full' }
  const ears = Client({ ...size, key: placement, module: './sheet.js', props, autoFocus: true })
  const sheet = Box({ position: 'absolute', left: 0, top: 0, children: ears })
  const children = draw.picture(elements, 'device', drawing, sheet)
  return Box({ justifyContent: 'center', children })
}

function svgDevice($, e) {
  const elements = $.ui.resolve(e)
  offer($, 'egg', e.requestId, 1, 1)
  const press = async line => {
    const printed = await run($, line)
    if (printed.code) await say($, printed)
  }
  return shown.get('egg') ? draw.egg(elements, shown.get('egg'), press) : elements.Box({})
}
