// Where recordings come from: files that are opened or dropped, and the server's stream.
import type { Trace } from "../../src/types/trace";
import { MAX_FILE_BYTES, parseMessage, parseTraces, TOO_LARGE } from "../parse";
import { Store } from "../store";
import { byId } from "./dom";

export interface Source {
	readonly id: string;
	readonly trace: Trace;
	readonly live: boolean;
}

export class Sources {
	private readonly files: Array<Source> = [];
	private readonly store = new Store();

	/** `onChange` is given a file that the user has just opened. */
	constructor(private readonly onChange: (opened?: Source) => void) {
		const picker = byId<HTMLInputElement>("picker");
		picker.addEventListener("change", () => {
			void this.open([...picker.files!]);
			picker.value = "";
		});
		window.addEventListener("dragover", (event) => event.preventDefault());
		window.addEventListener("drop", (event) => {
			event.preventDefault();
			void this.open([...(event.dataTransfer?.files ?? [])]);
		});
		// As a file on disk, the page has no server.
		if (location.protocol === "http:") this.listen();
	}

	list(): Array<Source> {
		const live = this.store.recordings().map(([agent, trace]) => ({ id: `live ${agent}`, trace, live: true }));
		live.sort((a, b) => a.trace.name.localeCompare(b.trace.name, "en", { numeric: true }) || a.id.localeCompare(b.id));
		return [...this.files, ...live];
	}

	private addFile(traces: ReadonlyArray<Trace>): void {
		const first = this.files.length;
		for (const trace of traces) this.files.push({ id: `file ${this.files.length}`, trace, live: false });
		this.onChange(this.files[first]);
	}

	private async open(files: ReadonlyArray<File>): Promise<void> {
		const problems: Array<string> = [];
		for (const file of files) {
			try {
				if (file.size > MAX_FILE_BYTES) throw new Error(TOO_LARGE);
				this.addFile(parseTraces(await file.arrayBuffer()));
			} catch (problem) {
				problems.push(`Cannot open ${file.name}: ${(problem as Error).message}.`);
			}
		}
		byId("alert").textContent = problems.join("\n");
	}

	private listen(): void {
		const events = new EventSource("/events");
		// The server sends its file again each time that the page reconnects.
		let lastFile = "";
		events.addEventListener("open", () => (byId("connection").textContent = "Listening for bt.stream"));
		events.addEventListener("error", () => (byId("connection").textContent = "Not connected to canopy view"));
		events.addEventListener("file", ({ data }: MessageEvent<string>) => {
			if (data !== lastFile) this.addFile(JSON.parse(data) as Array<Trace>);
			lastFile = data;
		});
		events.addEventListener("live", ({ data }: MessageEvent<string>) => {
			this.store.accept(parseMessage(data), data.length);
			this.onChange();
		});
	}
}
