// What the extensions share: running tama's hook and its status line from inside an agent.
// Nothing here throws or prints, so the agent carries on if tama is gone.

import { execFile } from 'node:child_process'

const PATIENCE_MS = 5000
const REFRESH_MS = 3000
const SETTLE_MS = 200
const OUTPUT_ENDS = 16000

// Gives what the command printed, or nothing if it could not run.
function run([program, ...words], input, variables = {}) {
  return new Promise((resolve) => {
    const options = { env: { ...process.env, ...variables }, timeout: PATIENCE_MS, windowsHide: true }
    const child = execFile(program, words, options, (error, out) => resolve(error ? '' : out))
    child.stdin.on('error', () => {}).end(JSON.stringify(input))
  }).catch(() => '')
}

// Reports, in the form that `tama/hosts/extension.py` reads, go out one at a time and in order.
export function reporter(hook) {
  let sent = Promise.resolve()
  return {
    tell(report) {
      sent = sent.then(() => run(hook, report))
    },
    flush: () => sent,
  }
}

// The classifier reads only the two ends of a command's output.
export function ends(text = '') {
  return text.length > 2 * OUTPUT_ENDS ? `${text.slice(0, OUTPUT_ENDS)}\n${text.slice(-OUTPUT_ENDS)}` : text
}

// Keeps the pet's rows fresh. `ask` gives the status line's input, and `show` takes the rows.
export function keepShown(line, ask, show, variables = {}) {
  let timer, shown, stopped, drawing
  const again = (ms) => {
    clearTimeout(timer)
    timer = stopped ? undefined : setTimeout(draw, ms)
    timer?.unref()
  }
  async function draw() {
    if (drawing) return again(SETTLE_MS)
    drawing = true
    again(REFRESH_MS)
    try {
      const text = await run(line, ask(), { COLUMNS: `${process.stdout.columns ?? ''}`, ...variables })
      if (!stopped && text !== shown) show((shown = text).split('\n').filter(Boolean))
    } catch {
      // The session was replaced meanwhile.
    }
    drawing = false
  }
  again(0)
  return {
    refresh: () => again(SETTLE_MS),
    stop() {
      stopped = true
      again()
    },
  }
}
