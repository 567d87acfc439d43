// Canopy's own nodes, as a designer draws them. editor/canopy-nodes.json declares them to the editor.
import { describeValue } from "../../core/naming";
import { parallel } from "../../nodes/composites/parallel";
import { priority } from "../../nodes/composites/select";
import { steps } from "../../nodes/composites/steps";
import { serve } from "../../nodes/decorators/serve";
import { check } from "../../nodes/leaves/check";
import { when } from "../../nodes/leaves/when";
import { toNode } from "../../nodes/node";
import { animate } from "../../npc/animate";
import { MotionAnimations, MOTIONS } from "../../npc/animation/gait-animator";
import { canSee, isWithin } from "../../npc/conditions";
import { face } from "../../npc/face";
import { flee } from "../../npc/flee";
import { follow } from "../../npc/follow";
import { locomotion } from "../../npc/locomotion";
import { patrol } from "../../npc/patrol";
import { sense } from "../../npc/sense";
import { walkTo } from "../../npc/walk-to";
import { wander } from "../../npc/wander";
import { whileAlive } from "../../npc/while-alive";
import type { Goal, Goals, MoveOptions, Operator, Props, WalkOptions } from "../../types";
import { BuiltIn, composite, decorator, leaf } from "./built-in";
import { isBlank, toBoolean, toNumber } from "./props";

/** The operators as other languages write them. */
const OTHER_SPELLINGS: Readonly<Record<string, Operator | undefined>> = { "!=": "~=", "=": "==" };
const GOALS = 'keys of the board, or points such as "10, 0, -5" with semicolons between them';

function optionalNumber(props: Props, key: string): number | undefined {
	return isBlank(props.raw[key]) ? undefined : props.number(key);
}

function readWord(props: Props, key: string, fallback?: string): string {
	const word = props.string(key, fallback).match("^%s*(.-)%s*$")[0] as string;
	return word === "" && fallback === undefined ? error(`property "${key}" is blank`, 0) : word;
}

function readGoals(props: Props, key: string): Array<Goal> {
	const text = readWord(props, key);
	const goals = new Array<Goal>();
	for (const piece of text.split(";")) {
		const words = new Array<string>();
		for (const [word] of piece.gmatch("[^%s,()]+")) words.push(word as string);
		const numbers = words.mapFiltered(toNumber);
		if (numbers.size() === 3 && words.size() === 3) goals.push(new Vector3(numbers[0], numbers[1], numbers[2]));
		else if (numbers.isEmpty()) for (const word of words) goals.push(word);
		else error(`property "${key}" is ${describeValue(text)}; expected ${GOALS}`, 0);
	}
	return goals;
}

function optionalWord(props: Props, key: string): string | undefined {
	const word = readWord(props, key, "");
	return word === "" ? undefined : word;
}

function readGoal(props: Props, key = "goal"): Goal {
	const goals = readGoals(props, key);
	if (goals.size() !== 1) error(`property "${key}" is ${describeValue(props.raw[key])}; expected one key or point`, 0);
	return goals[0];
}

function optionalGoal(props: Props, key: string): Goal | undefined {
	return optionalWord(props, key) === undefined ? undefined : readGoal(props, key);
}

/** A lone key may hold the whole route, as a list or a Folder, or only its one goal. */
function readRoute(props: Props): Goals {
	const goals = readGoals(props, "goals");
	const [key] = goals;
	if (goals.size() > 1 || !typeIs(key, "string")) return goals;
	return (board) => {
		const entry = (board as Record<string, unknown>)[key];
		return typeIs(entry, "table") || (typeIs(entry, "Instance") && entry.IsA("Folder"))
			? (entry as Folder)
			: [key as never];
	};
}

function readMove(props: Props): MoveOptions {
	const path = props.boolean("pathfinding", true) ? undefined : false;
	return { speed: optionalNumber(props, "speed"), facing: optionalGoal(props, "facing"), path };
}

function readWalk(props: Props): WalkOptions {
	return { ...readMove(props), within: optionalNumber(props, "within") };
}

function readPriority(props: Props): Enum.AnimationPriority | undefined {
	const name = optionalWord(props, "priority");
	const priorities = Enum.AnimationPriority.GetEnumItems();
	const found = priorities.find(({ Name }) => Name === name);
	if (found || name === undefined) return found;
	error(
		`property "priority" is ${describeValue(name)}; expected one of ${priorities.map(({ Name }) => Name).join(", ")}`,
		0,
	);
}

/** Reads the value that a When compares with. An editor may save a number or a boolean as text. */
function readCompared(props: Props): unknown {
	const text = readWord(props, "value");
	return text === "nil" ? undefined : (toNumber(text) ?? toBoolean(text) ?? text);
}

export const OWN_NODES: Readonly<Record<string, BuiltIn | undefined>> = {
	Parallel: {
		takes: "children",
		build: (children, props) => {
			const count = math.max(children.size(), 1);
			const succeed = props.number("succeed", count);
			// By default, it fails as soon as success is out of reach.
			return parallel(succeed, props.number("fail", math.max(count - succeed + 1, 1)))(children.map(toNode));
		},
	},
	PreemptivePriority: composite(priority),
	Steps: composite(steps),
	When: leaf((props) => {
		const [key, op] = [readWord(props, "key"), readWord(props, "op", "")];
		if (op !== "") return when(key, OTHER_SPELLINGS[op] ?? (op as Operator), readCompared(props));
		return isBlank(props.raw.value) ? when(key) : error('has a value, so property "op" must be set, as to ==', 0);
	}),

	WalkTo: leaf((props) => walkTo(readGoal(props), readWalk(props))),
	Follow: leaf((props) => follow(readGoal(props), { ...readWalk(props), atLeast: optionalNumber(props, "atLeast") })),
	Patrol: leaf((props) =>
		patrol(readRoute(props), {
			...readWalk(props),
			pause: optionalNumber(props, "pauseSeconds"),
			laps: optionalNumber(props, "laps"),
		}),
	),
	Wander: leaf((props) =>
		wander(props.number("radius"), { ...readWalk(props), around: optionalGoal(props, "around") }),
	),
	Flee: leaf((props) => flee(readGoal(props), props.number("distance"), readMove(props))),
	Face: leaf((props) => face(readGoal(props))),
	Animate: leaf((props) =>
		animate(readWord(props, "animation"), {
			speed: optionalNumber(props, "speed"),
			priority: readPriority(props),
			fade: optionalNumber(props, "fadeSeconds"),
		}),
	),
	Locomotion: decorator((child, props) => {
		const animations: MotionAnimations = {};
		for (const motion of MOTIONS) animations[motion] = optionalWord(props, motion);
		return serve(child, toNode(locomotion(animations)));
	}),
	IsWithin: leaf((props) => check(isWithin(readGoal(props), props.number("studs")))),
	CanSee: leaf((props) => check(canSee(readGoal(props), optionalNumber(props, "studs")))),
	WhileAlive: decorator((child) => whileAlive(toNode(child))),
	Sense: decorator((child, props) => {
		const senses = sense(readWord(props, "key"), {
			range: props.number("range"),
			angle: optionalNumber(props, "angle"),
			sight: props.boolean("sight", true),
			memory: optionalNumber(props, "memorySeconds"),
			interval: optionalNumber(props, "intervalSeconds"),
			among: optionalWord(props, "among"),
			lastSeen: optionalWord(props, "lastSeen"),
		});
		return serve(child, toNode(senses));
	}),
};
