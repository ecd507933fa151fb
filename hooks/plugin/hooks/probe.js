// Whether the terminal draws images. Claude Code says so only when one is repainted.

import { send, shown } from './link.js'

const CLEAR = { rgba: 'AAAAAA==', width: 1, height: 1 }
const TRIES = 20
const PAUSE_MS = 50

/** An invisible image to draw until tama has been told, and again after a change of font. */
export async function probing($, e) {
  const { value } = await $.state.get({ plugin: 'engine', key: 'cellPixels' })
  const cell = value && [value.width, value.height]
  if (!shown.has('name')) return
  if (shown.get('probe')?.cell !== String(cell)) {
    shown.set('probe', { cell: String(cell) })
    report($, e.requestId, cell, shown.get('probe')).catch(() => {})
  }
  if (shown.get('probe').isDone) return
  return $.ui.resolve(e).Image({ key: 'probe', source: CLEAR, columns: 1, rows: 1, alt: ' ' })
}

/** It may not be on screen yet at the first try. */
async function report($, requestId, cell, probe) {
  try {
    let refusal
    for (let tries = 0; tries < TRIES; tries++) {
      refusal = (await $.ui.blit({ requestId, key: 'probe', source: CLEAR })).deny
      if (!refusal || refusal.includes('its alt')) break
      await $.clock.sleep(PAUSE_MS)
    }
    await send($, { type: 'terminal', refusal, cell })
  } finally {
    probe.isDone = true
    $.ui.invalidate('ui.render')
  }
}
