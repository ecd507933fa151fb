// Finding the installed tama, and running its commands.

const PROTOCOL = 2
const LONGEST_COMMAND_MS = 600_000
const NOT_INSTALLED = [
  'The tama plugin needs the tama program, of the same version. Install it from a path or git URL:',
  '    uv tool install PATH    or    pipx install git+URL',
  'Never install it by name: "tama" on PyPI is another project. Then type /tama.',
]

export const MISSING = { code: 1, rows: NOT_INSTALLED.map(text => [[text]]) }

let search

/** Resolves to `{ program, env, hook }`, or to nothing. It looks once, unless told to `retry`. */
export async function installed($, { retry = false } = {}) {
  if (retry && !(await search)) search = undefined
  return (search ??= find($))
}

/** The line goes to tama as one argument. No shell sees it, and nothing can prompt. */
export async function run($, line, columns = 80) {
  const tama = await installed($)
  if (!tama) return MISSING
  try {
    const env = { ...tama.env, COLUMNS: String(columns) }
    const options = { env, timeoutMs: LONGEST_COMMAND_MS }
    const { stdout } = await $.process.run([tama.program, 'pane', `--run=${line}`], options)
    return JSON.parse(stdout)
  } catch (error) {
    search = undefined
    return (await installed($)) ? { code: 1, rows: [[[`tama: ${error.message}`]]] } : MISSING
  }
}

/** A skill's commands must reach this tama too, and not whichever comes first on PATH. */
export async function nameProgram($, e, next) {
  const tama = await installed($, { retry: true })
  if (!tama) return { text: ['Tell the user this, and nothing else:', ...NOT_INSTALLED].join('\n') }
  const { text } = await next(e)
  return { text: `${text}\n\nThe tama program is ${tama.program}. Run it by that path.` }
}

/** What `tama install` left with this copy of the plugin. One from the marketplace has nothing. */
export function note($) {
  return $.fs.read(`${$.plugin.root}/installed.json`).then(JSON.parse).catch(() => {})
}

/** Another project has a command of the same name, so each one must answer a greeting. */
async function find($) {
  const noted = await note($)
  const others = [...(await candidates($))].map(program => ({ program }))
  // As with the hooks, a TAMA_HOME that Claude Code was started with comes first.
  const hasOwnHome = await $.env.get('TAMA_HOME')
  for (const { program, variables } of noted ? [noted, ...others] : others) {
    const env = (!hasOwnHome && variables) || {}
    try {
      if (!(await $.fs.exists(program))) continue
      const { stdout } = await $.process.run([program, 'pane', '--hello'], { env })
      const { protocols, hook } = JSON.parse(stdout)
      if (protocols.includes(PROTOCOL)) return { program, env, hook }
    } catch {
      // It is not ours.
    }
  }
}

/**
 * A relative folder on PATH would lead into the open project, so it is left out. An app started
 * from the dock may lack the folder that uv and pipx use, so that is added.
 */
async function candidates($) {
  const isWindows = (await $.env.get('OS')) === 'Windows_NT'
  const home = isWindows ? await $.env.get('USERPROFILE') : await $.env.get('HOME')
  const path = ((await $.env.get('PATH')) ?? '').split(isWindows ? ';' : ':')
  const folders = [...path, `${home}/.local/bin`].filter(folder => /^(\/|\w:[\\/])/.test(folder))
  return new Set(folders.map(folder => `${folder}/tama${isWindows ? '.exe' : ''}`))
}
