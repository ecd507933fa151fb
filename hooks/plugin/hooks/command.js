// /tama, and its long name /tamagotchi

import { PANE, closePane, connect, shown } from './link.js'
import { delivered } from './post.js'
import { MISSING, installed, note, run } from './program.js'
import { MARGIN, say } from './replies.js'

const DOCKS_FROM = 110 // Columns.
const TYPED = /^<command-name>\/tama(gotchi)?</

export async function start($, e, next) {
  for (const name of ['tama', 'tamagotchi']) {
    await $.command.register({
      name,
      description: 'Open or close your pet, or run a tama command',
      argumentHint: '[feed | play left | card | help | ...]',
      immediate: true,
    })
  }
  if (e.surface) greet($).catch(() => {})
  return next(e)
}

export async function command($, e) {
  if (!(await installed($, { retry: true }))) return say($, MISSING)
  await delivered($)
  const surfaces = await $.session.surfaces()
  const isDrawn = surfaces.length > 0
  const line = e.args.trim()
  if (isDrawn && !line && !shown.get('plain')) {
    return togglePane($, surfaces.includes('terminal') ? seatFor(e.presentation) : {})
  }
  const printed = await run($, line || 'card', (e.presentation.columns ?? 80) - MARGIN)
  if (isDrawn && !printed.code) connect($)
  return say($, printed)
}

/** Outside its terminal, Claude Code keeps a typed command for the model. That row is emptied. */
export function unsay($, e, next) {
  const isOurs = e.message.content.some(block => TYPED.test(block.text))
  return next(isOurs ? { ...e, message: { ...e.message, content: [] } } : e)
}

/** Like the hooks, a copy that tama installed is silent once tama has been deleted. */
async function greet($) {
  if (await installed($)) await connect($)
  else if (!(await note($))) await say($, MISSING)
}

/** With no room beside the transcript, the fullscreen layout spares too few rows for the toy. */
function seatFor({ isFullscreen, columns }) {
  return isFullscreen && columns < DOCKS_FROM ? { placement: 'full', closeOnEscape: true } : {}
}

async function togglePane($, seat) {
  if ((await $.ui.panes()).length) await closePane($)
  else if (await connect($)) await $.ui.open({ ...PANE, ...seat, title: shown.get('name') })
  return {}
}
