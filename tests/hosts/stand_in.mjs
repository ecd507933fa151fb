// Loads an installed extension as its host would, and plays it the steps on standard input.
// Usage: node stand_in.mjs pi|opencode FILE. It prints what the handlers gave back, and the widget.

import { readFileSync } from 'node:fs'

const [host, file] = process.argv.slice(2)
const steps = JSON.parse(readFileSync(0, 'utf8'))
const { default: load } = await import(`data:text/javascript,${encodeURIComponent(readFileSync(file))}`)
const seen = { answers: [], widget: null }
const cwd = '/home/dev/shop'

async function pi() {
  const handlers = []
  await load({ on: (name, handler) => handlers.push([name, handler]) })
  const context = {
    cwd,
    mode: 'tui',
    hasUI: true,
    sessionManager: { getSessionId: () => 'one' },
    getContextUsage: () => ({ percent: 25 }),
    ui: { setWidget: (_, rows) => (seen.widget = rows) },
  }
  for (const event of steps) {
    while (event.type === 'look' && !seen.widget) await new Promise((go) => setTimeout(go, 10))
    for (const [name, handler] of handlers) if (name === event.type) seen.answers.push(await handler(event, context))
  }
}

async function opencode() {
  const handlers = await load({ directory: cwd })
  for (const { hook, event, input = { event }, output } of steps) seen.answers.push(await handlers[hook]?.(input, output))
}

await { pi, opencode }[host]()
process.once('beforeExit', () => console.log(JSON.stringify(seen)))
