// Follows the links between Markdown files.
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";

function withoutCode(file: string) {
	return readFileSync(file, "utf8").replace(/```[^]*?```/g, "");
}

/** As GitHub makes them. */
function anchorsOf(file: string) {
	const headings = [...withoutCode(file).matchAll(/^#+ (.*)/gm)];
	return headings.map(([, text]) =>
		text
			.toLowerCase()
			.replace(/[^\w\- ]/g, "")
			.replaceAll(" ", "-"),
	);
}

export function deadLinks(file: string) {
	const links = [...withoutCode(file).matchAll(/\]\((?!https?:)([^)]+)\)/g)].map(([, link]) => link);
	const dead = links.filter((link) => {
		const [name, anchor] = link.split("#");
		const target = name === "" ? file : path.join(path.dirname(file), name);
		return !existsSync(target) || (anchor !== undefined && !anchorsOf(target).includes(anchor));
	});
	return dead.map((link) => `${path.basename(file)}: ${link}`);
}
