// Each event reaches tama once: through the running process if there is one, and else through the
// hook's launcher. If tama's hooks are in the settings too, they count until a session is claimed.

import { installed } from './program.js'

const PATIENCE_MS = 3000
// A claim names this shell, which has no work to die of. If it named tama's process, and that died
// with a hook on its way, nobody could tell whether the hook had counted its event.
const HOLDER = `
  trap 'for claim in "$CLAIMS"*; do read -r id <"$claim" && [ "$id" = $$ ] && rm "$claim"; done' EXIT
  trap exit HUP INT TERM
  echo $$
  read -r line`

const claims = new Map() // For each session, a promise of whether its claim was written.
const untaken = new Map() // By number, what the process has been sent and has not yet stored.
let token, offer
let isHeld = false
let sent = 0
let withHooks = 0 // Events that the hooks are counting just now.
let launches = Promise.resolve()
let settled = Promise.resolve()

export function opened(process) {
  token = process
}

/** Sessions can be claimed for as long as the holder lives, whatever becomes of tama's process. */
export async function offered($, { prefix }) {
  if (isHeld) return
  isHeld = true
  try {
    const argv = ['/bin/sh', '-c', HOLDER]
    const holder = await $.process.open({ argv, env: { CLAIMS: prefix } })
    for (let piece; !(piece = await $.process.read({ token: holder.token })).exit; ) {
      if (piece.stream === 'stdout') offer = { prefix, text: piece.text }
    }
  } finally {
    offer = undefined
    isHeld = false
    claims.clear()
  }
}

export function taken(number) {
  untaken.get(number)?.done()
  untaken.delete(number)
}

/** What a dead process has not answered goes the slow way. tama knows a report that it has had. */
export function abandoned($) {
  token = undefined
  for (const number of untaken.keys()) launch($, number)
}

/** Resolves once tama has every event so far, or seems stuck. */
export function delivered($) {
  return Promise.race([settled, $.clock.sleep(PATIENCE_MS)])
}

/** `runHooks` passes the event on. The agent does not wait for tama. */
export async function hand($, event, runHooks) {
  const claimed = await claim($, event.session_id)
  post($, JSON.stringify({ ...event, claimed, report: crypto.randomUUID() }))
  if (claimed) return runHooks?.()
  withHooks++
  try {
    return await runHooks?.()
  } finally {
    withHooks--
  }
}

/** Never while a hook is on its way: it would find the claim, and its event would be lost. */
function claim($, session) {
  if (offer && session && !withHooks && !claims.has(session)) {
    claims.set(session, $.fs.write(claimOf(session), offer.text).then(() => true, () => false))
  }
  return claims.get(session)
}

function claimOf(session) {
  return offer.prefix + session.split('-')[0]
}

function post($, payload) {
  const number = ++sent
  const stored = new Promise(done => untaken.set(number, { payload, done }))
  settled = settled.then(() => stored)
  if (!token) return launch($, number)
  const message = { type: 'event', number, at: Date.now() / 1000, payload }
  $.process.send({ token, text: `${JSON.stringify(message)}\n` }).catch(() => launch($, number))
}

/** One at a time, to keep their order. A delivery that fails must not disturb the agent. */
function launch($, number) {
  if (!untaken.has(number)) return
  const { payload, done } = untaken.get(number)
  untaken.delete(number)
  const run = async () => {
    const tama = await installed($)
    if (tama) await $.process.run(tama.hook, { stdin: payload })
  }
  launches = launches.then(run).catch(() => {}).then(done)
}
