// Rojo's rules for which files it syncs, and as what: its defaults, `syncRules` and `globIgnorePaths`.
import path from "node:path";
import picomatch from "picomatch";

export interface SyncRule {
	pattern: string;
	exclude?: string;
	suffix?: string;
	use: string;
}

export interface ProjectRules {
	globIgnorePaths?: Array<string>;
	syncRules?: Array<SyncRule>;
	emitLegacyScripts?: boolean;
}

/** `use` is a name from Rojo's `syncRules`, and `name` is the Instance's. */
export interface Match {
	use: string;
	name: string;
}

/** In the order in which they are tried. */
const DEFAULT_RULES = Object.entries({
	serverScript: /\.server\.luau?$/,
	clientScript: /\.client\.luau?$/,
	pluginScript: /\.plugin\.luau?$/,
	moduleScript: /\.luau?$/,
	project: /\.project\.jsonc?$/,
	jsonModel: /\.model\.jsonc?$/,
	ignore: /\.meta\.jsonc?$/,
	json: /\.jsonc?$/,
	toml: /\.toml$/,
	csv: /\.csv$/,
	text: /\.txt$/,
	rbxmx: /\.rbxmx$/,
	rbxm: /\.rbxm$/,
	yaml: /\.ya?ml$/,
});

/** The files that turn their folder into a script or a table. If there are several, the first wins. */
export const INIT_FILES = ["", ".server", ".client", ".plugin"]
	.flatMap((kind) => [`init${kind}.luau`, `init${kind}.lua`])
	.concat("init.csv");

export function matchDefault(file: string): Match | undefined {
	const entry = path.basename(file);
	const rule = DEFAULT_RULES.find(([, suffix]) => suffix.test(entry));
	return rule && { use: rule[0], name: entry.replace(rule[1], "") };
}

type Matcher = (file: string) => boolean;

/** In Rojo's globs, `*` also matches a slash, and `a/**` does not match `a` itself. */
function compileGlob(glob: string, folder: string): Matcher {
	const options = { dot: true, bash: true, strictSlashes: true, nonegate: true, noextglob: true };
	const matches = picomatch(glob, options);
	return (file) => matches(path.relative(folder, file).replaceAll(path.sep, "/"));
}

export class Rules {
	readonly emitsLegacyScripts: boolean;
	private readonly ignoreRules: Array<{ matches: Matcher; ignores: boolean }>;
	private readonly syncRules: Array<SyncRule & { matches: Matcher }>;

	/** A nested project inherits the paths that the `outer` one ignores, but not its sync rules. */
	constructor(project: ProjectRules = {}, folder = ".", outer?: Rules) {
		this.emitsLegacyScripts = project.emitLegacyScripts ?? true;
		const own = (project.globIgnorePaths ?? []).map((glob) => ({
			matches: compileGlob(glob.replace(/^!/, ""), folder),
			ignores: !glob.startsWith("!"),
		}));
		this.ignoreRules = [...(outer?.ignoreRules ?? []), ...own];
		this.syncRules = (project.syncRules ?? []).map((rule) => {
			const includes = compileGlob(rule.pattern, folder);
			const excludes = rule.exclude === undefined ? undefined : compileGlob(rule.exclude, folder);
			return { ...rule, matches: (file) => includes(file) && !excludes?.(file) };
		});
	}

	isIgnored(file: string): boolean {
		return this.ignoreRules.findLast(({ matches }) => matches(file))?.ignores ?? false;
	}

	match(file: string): Match | undefined {
		const rule = this.syncRules.find(({ matches }) => matches(file));
		return rule ? { use: rule.use, name: path.basename(file, rule.suffix ?? path.extname(file)) } : matchDefault(file);
	}
}
