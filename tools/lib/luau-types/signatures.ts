// Turns a function's overloads into one Luau type. With several, Luau would not infer the parameters of a callback.
import ts from "typescript";
import { distinct, LuauType, Parameter, write, writeGenerics, writeParameters } from "./syntax";

/** What each type parameter stands for. */
export type Bindings = ReadonlyMap<string, LuauType>;
export type Translate = (type: ts.TypeNode, bindings: Bindings) => LuauType;

/** The others, such as a task's payload, become `any`: Luau cannot infer them from one callback for the next. */
const KEPT_GENERIC = ["B", "A", "T"];

function bind(signature: ts.SignatureDeclaration, outer: Bindings, translate: Translate): Bindings {
	const bindings = new Map(outer);
	for (const { name, constraint, default: fallback } of signature.typeParameters ?? []) {
		const isKept = KEPT_GENERIC.includes(name.text);
		const known = isKept ? fallback : constraint;
		if (known && ts.isTypeReferenceNode(known)) bindings.set(name.text, translate(known, bindings));
		else bindings.set(name.text, [isKept ? name.text : "any"]);
	}
	return bindings;
}

function readParameter(
	{ name, type, questionToken }: ts.ParameterDeclaration | ts.NamedTupleMember,
	bindings: Bindings,
	translate: Translate,
): Parameter {
	return { name: name.getText(), type: [...translate(type!, bindings), ...(questionToken ? ["nil"] : [])] };
}

function readRest(rest: ts.TypeNode, bindings: Bindings, translate: Translate): Array<Parameter> {
	const optional = (tuple: ts.TypeNode): Array<Parameter> =>
		(tuple as ts.TupleTypeNode).elements
			.map((element) => readParameter(element as ts.NamedTupleMember, bindings, translate))
			.map(({ name, type }) => ({ name, type: [...type, "nil"] }));
	if (ts.isUnionTypeNode(rest)) return rest.types.flatMap(optional);
	const { typeName, typeArguments: [first, second] = [] } = rest as ts.TypeReferenceNode;
	// Luau itself lets an agent be left out if its type admits nil.
	if (typeName.getText() === "AgentAnd")
		return [{ name: "agent", type: translate(first, bindings) }, ...optional(second)];
	return [{ name: "...", type: first ? translate(first, bindings) : ["any"] }];
}

function readParameters(
	signature: ts.SignatureDeclaration,
	bindings: Bindings,
	translate: Translate,
): Array<Parameter> {
	// Only the first parameter decides a generic. The new solver would take `{}` for another type than the tree's board.
	const decided = new Map(
		[...bindings].map(([name, type]) => [name, type[0] === name && KEPT_GENERIC.includes(name) ? ["any"] : type]),
	);
	return signature.parameters
		.filter(({ name }) => name.getText() !== "this")
		.flatMap((parameter, index) =>
			parameter.dotDotDotToken
				? readRest(parameter.type!, bindings, translate)
				: readParameter(parameter, index === 0 ? bindings : decided, translate),
		);
}

/** An overload that is shorter than the first only makes the rest optional. */
function merge(lists: ReadonlyArray<ReadonlyArray<Parameter>>): Array<Parameter> {
	const full = lists.filter((list) => list.length >= lists[0].length);
	const longest = full.reduce((one, other) => (other.length > one.length ? other : one));
	return longest.map((_parameter, index) => {
		const forms = full.flatMap((list) => list[index] ?? []);
		const [name, ...others] = distinct(forms.map((form) => form.name));
		return {
			name: name + others.map((other) => `Or${other[0].toUpperCase()}${other.slice(1)}`).join(""),
			type: [...forms.flatMap((form) => form.type), ...(lists.every((list) => index < list.length) ? [] : ["nil"])],
		};
	});
}

/** A function that the user writes: an argument, or a field of one. */
function isCallback(signature: ts.SignatureDeclaration): boolean {
	const isFieldOfArgument = signature.parameters[0]?.name.getText() === "this";
	return isFieldOfArgument || ts.findAncestor(signature, ts.isParameter) !== undefined;
}

/** `self` is the type that has the function as a method. */
export function translateFunction(
	overloads: ReadonlyArray<ts.SignatureDeclaration>,
	outer: Bindings,
	translate: Translate,
	self?: string,
): string {
	// Those that add up what different children need have no use in Luau.
	const usable = overloads.filter(({ type }, index) => index === 0 || !/\b(Joined|BoardOf)</.test(type!.getText()));
	const lists = usable.map((signature) => readParameters(signature, bind(signature, outer, translate), translate));
	const [main] = usable;
	const bindings = bind(main, outer, translate);
	const generics = (main.typeParameters ?? [])
		.map(({ name }) => name.text)
		.filter((name) => bindings.get(name)![0] === name);
	const parameters = [...(self ? [{ name: "self", type: [self] }] : []), ...merge(lists)];
	const result = write(translate(main.type!, bindings));
	// As in TypeScript, a callback whose result is not used may have one.
	return `${writeGenerics(generics)}${writeParameters(parameters)} -> ${result === "()" && isCallback(main) ? "...any" : result}`;
}
