// Asks `canopy view` for its file once, and for what games have streamed over and over.
import { FILE_PATH, News, NEWS_PATH } from "../../news";
import type { Workspace } from "./workspace";

/** In milliseconds. */
const [POLL_DELAY, RETRY_DELAY] = [200, 1000];

async function get(path: string): Promise<Response> {
	const response = await fetch(path);
	if (!response.ok) throw new Error(await response.text());
	return response;
}

async function fetchNews(last: News | undefined): Promise<News | undefined> {
	const query = last ? `?viewer=${last.viewer}&revision=${last.revision}` : "";
	try {
		return (await (await get(NEWS_PATH + query)).json()) as News;
	} catch {
		// The page shows that it is not connected, and asks again.
		return undefined;
	}
}

function acceptTraces(workspace: Workspace, { traces, liveRuns }: News): void {
	for (const trace of traces) {
		try {
			workspace.library.streams.accept(trace, liveRuns.includes(trace.run));
		} catch (problem) {
			// The page may remember an agent that a new server does not, and find that the two disagree.
			workspace.problems = [`Cannot read the stream: ${(problem as Error).message}. Reload the page.`];
		}
	}
}

export async function listen(workspace: Workspace): Promise<never> {
	const { library } = workspace;
	let last: News | undefined;
	for (;;) {
		const news = await fetchNews(last);
		const isNewViewer = news !== undefined && news.viewer !== last?.viewer;
		if (isNewViewer && news.file !== undefined) {
			await workspace.addFile(news.file, async () => (await get(FILE_PATH)).blob());
		}
		let hasChanged = isNewViewer || workspace.isConnected !== (news !== undefined);
		workspace.isConnected = news !== undefined;
		for (const run of library.streams.runs.values()) {
			const isLive = news?.liveRuns.includes(run.id) ?? false;
			hasChanged ||= isLive !== run.isLive;
			run.isLive = isLive;
		}
		// A game sends a new viewer every agent that it still has, so one that is not sent again has ended meanwhile.
		for (const recording of isNewViewer ? library.streams.recordings() : [])
			recording.agent = { ...recording.agent, ended: true };
		if (news) acceptTraces(workspace, news);
		if (hasChanged || news?.traces.length) workspace.refresh();
		last = news ?? last;
		await new Promise((resolve) => setTimeout(resolve, news ? POLL_DELAY : RETRY_DELAY));
	}
}
