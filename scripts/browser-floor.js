// An ESLint rule: a script uses no built-in or Web API that MDN's data says one of the given browsers lacks.
// It goes by types. The published rules that do miss inherited and static members, such as `AbortSignal.any`.

import { createRequire } from "node:module";

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** The names of a type and of all that it extends. */
function lineage(type) {
  if (type.isUnionOrIntersection()) return type.types.flatMap(lineage);
  return [type.symbol?.name, ...((type.target ?? type).getBaseTypes() ?? []).flatMap(lineage)];
}

/** MDN's name and entry for a member of one of these types, or with no owner for a global. */
function lookUp(owners, member, isStatic) {
  if (!owners) {
    const entry = data.api[member] ?? data.javascript.builtins[member] ?? data.api.Window[member];
    return [member, entry];
  }
  for (const name of owners.filter(Boolean)) {
    const owner = name.replace(/^Readonly|Constructor$/g, "").replace(/^\w+\d+Array$/, "TypedArray");
    const entry =
      data.api[owner]?.[isStatic ? `${member}_static` : member] ?? data.javascript.builtins[owner]?.[member];
    if (entry) return [`${owner}.${member}`, entry];
  }
  return [];
}

function supports(statements, version) {
  return [statements].flat().some(({ version_added: added, version_removed: removed, ...it }) => {
    if (!added || it.prefix || it.alternative_name || it.flags) return false;
    return parseFloat(added.replace("≤", "")) <= version && !(parseFloat(removed) <= version);
  });
}

export default {
  meta: { type: "problem", schema: false },
  create({ options: [{ browsers, allowed }], sourceCode, report }) {
    const { program, getTypeAtLocation, getSymbolAtLocation } = sourceCode.parserServices;
    const checker = program.getTypeChecker();
    const isPlatform = (symbol) =>
      symbol?.declarations?.some((it) => program.isSourceFileDefaultLibrary(it.getSourceFile()));

    function check(node, [name, entry]) {
      if (!entry?.__compat || allowed.some((it) => name === it || name.startsWith(`${it}.`))) return;
      const lacking = Object.entries(browsers).filter(
        ([id, version]) => !supports(entry.__compat.support[id], version),
      );
      if (lacking.length)
        report({ node, message: `${name} is missing from ${lacking.map((it) => it.join(" ")).join(", ")}.` });
    }

    function checkMember(object, property) {
      const type = checker.getApparentType(getTypeAtLocation(object).getNonNullableType());
      if (!isPlatform(type.getProperty(property.name))) return;
      const prototype = type.getProperty("prototype");
      const owners = [prototype && checker.getTypeOfSymbol(prototype).symbol?.name, ...lineage(type)];
      check(property, lookUp(owners, property.name, Boolean(prototype) || object.name === "CSS"));
    }

    return {
      "MemberExpression[computed=false]": (node) => checkMember(node.object, node.property),
      "ObjectPattern > Property[computed=false]": (node) => checkMember(node.parent, node.key),
      "Program:exit"() {
        const { through, variables } = sourceCode.scopeManager.globalScope;
        for (const { identifier } of [...through, ...variables.flatMap((it) => it.references)]) {
          if (isPlatform(getSymbolAtLocation(identifier))) check(identifier, lookUp(null, identifier.name));
        }
      },
    };
  },
};
