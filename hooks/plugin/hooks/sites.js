// The places in Claude Code where the pet shows.

import * as draw from './draw.js'
import { PANE, offer, shown } from './link.js'
import { probing } from './probe.js'
import { run } from './program.js'
import { say } from './replies.js'

let isBandHidden = false

export async function band($, e, next) {
  const { bodyColumns, maxRows, hasSurvey, isCollapsed } = e.props
  const isTerminal = e.surface === 'terminal'
  if (isTerminal) {
    const wasHidden = isBandHidden
    isBandHidden = Boolean(hasSurvey || isCollapsed)
    if (isBandHidden !== wasHidden) $.ui.invalidate('ui.render') // For the status line.
    const probe = !isBandHidden && (await probing($, e))
    if (probe) return probe
    offer($, 'band', e.requestId, bodyColumns, isBandHidden ? 1 : maxRows)
  }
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
  if (!shown.get('hint') || isPetInView()) return next(e)
  const tail = [e.props.tail, shown.get('hint')].filter(Boolean).join(' · ')
  return next({ ...e, props: { ...e.props, tail } })
}

/** tama's row is the last, below any of the user's own. The pet need not be in both places. */
export async function statusLine($, e, next) {
  const { text } = e.props
  const command = text && (await $.settings.read({ key: 'statusLine' }))?.command
  if (!command?.includes('hooks/statusline.py')) return next(e)
  const retold = text => next({ ...e, props: { ...e.props, text } })
  const remedy = shown.get('remedy')
  if (!isPetInView()) return remedy ? retold(text.replace(remedy, `/${remedy}`)) : next(e)
  const theirs = text.trimEnd().split('\n').slice(0, -1).join('\n')
  const rest = theirs || shown.get('status')
  return rest ? retold(rest) : $.ui.resolve(e).Box({})
}

function isPetInView() {
  return Boolean(shown.get('device') || (shown.get('band') && !isBandHidden))
}

async function cellDevice($, e) {
  const probe = await probing($, e)
  if (probe) return probe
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
