// What `canopy run` and `canopy test` share: a game, a VM, and the showing of what happens there.
import { writeFileSync } from "node:fs";
import path from "node:path";
import { readTraces } from "../viewer/format/read";
import { toFile } from "../viewer/format/write";
import { Store, STREAM_LIMITS } from "../viewer/store";
import { Game, Placed } from "./game";
import { HOST_FOLDER, Message } from "./job";
import { TypeScriptLayout } from "./typescript";
import { Vm, VmOptions } from "./vm";

export interface Options extends VmOptions {
	project?: string;
	trace?: string;
	time: number;
	players: number;
	immediateSignals: boolean;
}

const MAX_LISTED = 10;
const NOISE = new RegExp(`^\\s*($|${HOST_FOLDER}/|\\[C\\]|stack traceback:|\\S*on-lune:)`);

function listSome(names: Array<string>): string {
	const rest = names.length > MAX_LISTED ? [`and ${names.length - MAX_LISTED} more`] : [];
	return [...names.slice(0, MAX_LISTED), ...rest].join("; ");
}

export class Session {
	readonly game: Game;
	readonly typeScript?: TypeScriptLayout;
	private readonly vm: Vm;
	private readonly store = new Store({ ...STREAM_LIMITS, agents: Infinity });
	private runs = 0;

	constructor(
		near: string,
		private readonly options: Options,
	) {
		this.game = new Game(near, options.project, path.join(__dirname, "../out"));
		this.typeScript = TypeScriptLayout.find(this.game.folder);
		this.vm = new Vm(__dirname, options);
		const stale = this.typeScript?.findStale(Object.keys(this.game.files)) ?? [];
		if (stale.length > 0) console.error(`Changed since it was compiled, so run npx rbxtsc: ${listSome(stale)}`);
	}

	/** Runs a script or a spec in a fresh game. `onProblem` gets what makes it fail. */
	async play(
		{ item, path: entry }: Placed,
		isSpec: boolean,
		onProblem: (text: string) => void,
		onResult?: (kind: "passed" | "skipped") => void,
	): Promise<void> {
		const { time: seconds, players, immediateSignals, trace } = this.options;
		const { services, files } = this.game;
		const testEz = isSpec ? this.vm.assets.testEz : undefined;
		const run = ++this.runs;
		const leftOut = run === 1 ? [...this.game.leftOut] : [];
		const sayLeftOut = (): void => {
			if (leftOut.length > 0) console.error(`Left out, as not simulated: ${listSome(leftOut.splice(0))}`);
		};

		const onMessage = ({ kind, text }: Message): void => {
			if (kind === "leftOut") return void (run === 1 && leftOut.push(text));
			sayLeftOut();
			if (kind === "print") console.log(text);
			else if (kind === "warning") console.error(text);
			else if (kind === "trace") this.record(text, run);
			else if (kind === "passed" || kind === "skipped") onResult?.(kind);
			else if (kind === "error" || kind === "failed") onProblem(this.tidy(text));
			else if (kind === "overtime") {
				onProblem(
					this.tidy(
						`${item.file} had not ended after ${seconds} s of game time, which --time sets. It was at:\n${text}`,
					),
				);
			} else if (kind === "noFrames" && !isSpec) {
				console.error("The script returned before the first frame, so nothing ticked. End it with task.wait(SECONDS).");
			}
		};
		const job = { services, entry, testEz, seconds, players, immediateSignals, traces: trace !== undefined };
		await this.vm.run(job, files, onMessage).catch((problem: Error) => onProblem(`${item.file}: ${problem.message}`));
		sayLeftOut();
	}

	finish(): void {
		const { trace: file } = this.options;
		if (file === undefined) return;
		const recordings = this.store.recordings();
		if (recordings.length === 0) return console.error(`No context ticked, so ${file} was not written.`);
		const { bytes, isWhole } = toFile(recordings);
		writeFileSync(file, bytes);
		const count = recordings.length === 1 ? "1 recording" : `${recordings.length} recordings`;
		const loss = isWhole && !this.store.hasDropped ? "" : ", without the oldest ticks";
		console.error(`Saved ${count}${loss}. To step through: npx canopy view ${file}`);
	}

	private record(text: string, run: number): void {
		// Each spec file has a fresh game, whose id may repeat. All count as live, so that none gives way to a later one.
		for (const trace of readTraces(text)) this.store.accept({ ...trace, run: `${run}-${trace.run}` }, true);
	}

	/** Drops the host's own frames, and points from compiled Luau to its TypeScript. */
	private tidy(text: string): string {
		const lines = text
			.replace("runtime error: ", "")
			.split("\n")
			.filter((line) => !NOISE.test(line));
		for (const [, file, number] of lines.join("\n").matchAll(/(\S+\.luau?):(\d+)/g)) {
			const source = file in this.game.files ? this.typeScript?.sourceOf(file) : undefined;
			if (source === undefined) continue;
			const code = this.game.files[file].split("\n")[Number(number) - 1]?.trim();
			return [...lines, `${file} is compiled from ${source}. Its line ${number} is: ${code}`].join("\n");
		}
		return lines.join("\n");
	}
}
