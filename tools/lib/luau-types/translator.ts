// Translates the declarations of src/types to Luau. What it has no rule for is an error, never a silent `any`.
import ts from "typescript";
import { commentOf, Declaration, Declarations } from "./declarations";
import { Bindings, Translate, translateFunction } from "./signatures";
import { STAND_INS } from "./stand-ins";
import { distinct, Field, LuauType, write, writeGenerics, writeTable } from "./syntax";

/** The type parameters that a Luau alias keeps. */
export const PARAMETERS = ["Board", "Agent", "State"];

const KEYWORDS: Readonly<Record<string, string>> = {
	string: "string",
	number: "number",
	boolean: "boolean",
	unknown: "unknown",
	never: "never",
	undefined: "nil",
	void: "()",
	object: "any",
};

export function parametersOf({ typeParameters }: Declaration): Array<string> {
	return (typeParameters ?? []).map(({ name }) => name.text).filter((name) => PARAMETERS.includes(name));
}

export class Translator {
	/** The declarations that what has been translated refers to. */
	readonly used = new Set<string>();

	constructor(private readonly declarations: Declarations) {}

	/** The right-hand side of its alias. */
	define(declaration: Declaration): string {
		const { checker } = this.declarations;
		const parameters = parametersOf(declaration);
		const bindings = new Map(PARAMETERS.map((name) => [name, [parameters.includes(name) ? name : "any"]]));
		for (const { name, default: fallback } of declaration.typeParameters ?? []) {
			if (!bindings.has(name.text))
				bindings.set(name.text, fallback ? [...this.translate(fallback, bindings)] : ["any"]);
		}
		const type = checker.getTypeAtLocation(declaration);
		if (ts.isInterfaceDeclaration(declaration)) {
			const calls = declaration.members.filter(ts.isCallSignatureDeclaration);
			if (calls.length > 0) return translateFunction(calls, bindings, this.translate);
			const fields = this.fieldsOf(type, bindings, declaration.name.text + writeGenerics(parameters));
			// Luau refuses a generic type that refers to itself with other arguments.
			return writeTable(fields.filter(({ name }) => name !== "typed" || parameters.length === 0));
		}
		if (type.isUnion() && type.types.every((member) => member.getProperty("kind"))) {
			return writeTable(this.flatten(type.types, bindings));
		}
		return write(this.translate(declaration.type, bindings));
	}

	private readonly translate: Translate = (node, bindings) => {
		const text = node.getText();
		if (text in KEYWORDS) return [KEYWORDS[text]];
		if (ts.isLiteralTypeNode(node)) return [ts.isNumericLiteral(node.literal) ? "number" : text];
		if (ts.isParenthesizedTypeNode(node) || ts.isTypeOperatorNode(node)) return this.translate(node.type, bindings);
		if (ts.isUnionTypeNode(node)) return node.types.flatMap((part) => this.translate(part, bindings));
		// The later parts are what a node adds to a tree's needs, or narrow the first in ways that Luau cannot.
		if (ts.isIntersectionTypeNode(node)) return this.translate(node.types[0], bindings);
		if (ts.isTupleTypeNode(node)) return ["{ any }"];
		if (ts.isFunctionTypeNode(node)) return [translateFunction([node], bindings, this.translate)];
		if (ts.isTypeLiteralNode(node) && node.members.every(ts.isCallSignatureDeclaration)) {
			return [translateFunction(node.members.filter(ts.isCallSignatureDeclaration), bindings, this.translate)];
		}
		if (ts.isTypeReferenceNode(node)) return this.refer(node, bindings);
		throw new Error(`${node.getSourceFile().fileName}: there is no rule to write \`${text}\` in Luau.`);
	};

	private refer(node: ts.TypeReferenceNode, bindings: Bindings): LuauType {
		const { checker, byName } = this.declarations;
		const name = node.typeName.getText();
		const argument = (index: number): LuauType => this.translate(node.typeArguments![index], bindings);
		if (bindings.has(name)) return bindings.get(name)!;
		if (name in STAND_INS) return STAND_INS[name](argument, `${bindings.get("Board")}, ${bindings.get("Agent")}`);
		if (name === "Omit") return [writeTable(this.fieldsOf(checker.getTypeAtLocation(node), bindings))];
		const declaration = byName.get(name);
		if (!declaration) throw new Error(`${node.getSourceFile().fileName}: Luau has no stand-in for \`${name}\`.`);
		this.used.add(name);
		const given = parametersOf(declaration).slice(0, node.typeArguments?.length ?? 0);
		return [name + writeGenerics(given.map((_name, index) => write(argument(index))))];
	}

	private fieldsOf(type: ts.Type, bindings: Bindings, self?: string): Array<Field> {
		const { checker } = this.declarations;
		return type.getProperties().map((property) => {
			const members = property.declarations!;
			const resolved = checker.getTypeOfSymbol(property);
			const types = members.every(ts.isMethodSignature)
				? [translateFunction(members, bindings, this.translate, self)]
				: resolved.isStringLiteral()
					? [JSON.stringify(resolved.value)]
					: this.translate((members[0] as ts.PropertySignature).type!, bindings);
			return {
				name: property.name,
				type: [...types, ...(property.flags & ts.SymbolFlags.Optional ? ["nil"] : [])],
				comment: commentOf(property, checker),
			};
		});
	}

	/** One table with the fields of every kind, so that a script may read any of them without testing `kind`. */
	private flatten(members: ReadonlyArray<ts.Type>, bindings: Bindings): Array<Field> {
		const all = members.flatMap((member) => {
			const fields = this.fieldsOf(member, bindings);
			const [kind] = fields.find(({ name }) => name === "kind")!.type;
			return fields.map((field) => ({ ...field, kind }));
		});
		return distinct(all.map(({ name }) => name)).map((name) => {
			const forms = all.filter((field) => field.name === name);
			const isInAll = forms.length === members.length;
			const comments = distinct(forms.map(({ comment }) => comment)).map((comment) => {
				const kinds = forms.filter((form) => form.comment === comment).map(({ kind }) => kind);
				return isInAll || comment === "" ? comment : `On ${kinds.join(", ")}: ${comment}`;
			});
			const type = [...forms.flatMap((form) => form.type), ...(isInAll ? [] : ["nil"])];
			return { name, type, comment: comments.join("\n") };
		});
	}
}
