// tag: names its child. It compiles to that child, so it costs nothing in a tick.
import { Definition, runsWithParent } from "../../core/program";
import { refuseValue } from "../../core/validate";
import { define } from "../../core/definition";

export function tag(child: Definition, name: string): Definition {
	if (!typeIs(name, "string")) refuseValue("node:tag", "the name", "a string", name);
	return define({
		kind: "tag",
		canRun: false,
		acts: false,
		tag: name,
		children: [child],
		build: (builder, [compiled]) => {
			builder.locateChildren(runsWithParent);
			builder.offerShape({ is: "alias" });
			return compiled;
		},
	});
}
