// luau-check old|new DEFINITIONS NAME=FILE...
// Checks the scripts of a game with one of Luau's solvers, and prints NAME:LINE: MESSAGE for each error.
// A NAME is a place in the game, such as game/ReplicatedStorage/Canopy. Only --!strict scripts are checked.
#include "Luau/BuiltinDefinitions.h"
#include "Luau/ExperimentalFlags.h"
#include "Luau/Frontend.h"

#include <algorithm>
#include <fstream>
#include <iostream>
#include <map>
#include <sstream>

using namespace Luau;

static std::string readFile(const std::string& path)
{
    std::ifstream file(path);
    if (!file)
        throw std::runtime_error("cannot read " + path);
    std::ostringstream text;
    text << file.rdbuf();
    return text.str();
}

struct Game : FileResolver
{
    std::map<ModuleName, std::string> sources;

    std::optional<SourceCode> readSource(const ModuleName& name) override
    {
        if (sources.count(name) == 0)
            return std::nullopt;
        return SourceCode{sources[name], SourceCode::Module};
    }

    // Called for each step of a path such as script.Parent.Canopy, with where the step before led.
    std::optional<ModuleInfo> resolveModule(const ModuleInfo* from, AstExpr* step, const TypeCheckLimits&) override
    {
        if (auto global = step->as<AstExprGlobal>(); global && global->name == "game")
            return ModuleInfo{"game"};
        else if (!from)
            return std::nullopt;
        else if (global && global->name == "script")
            return *from;

        AstExpr* key = nullptr;
        if (auto member = step->as<AstExprIndexName>())
        {
            if (member->index == "Parent")
                return ModuleInfo{from->name.substr(0, from->name.rfind('/'))};
            return ModuleInfo{from->name + "/" + member->index.value};
        }
        if (auto index = step->as<AstExprIndexExpr>())
            key = index->index;
        else if (auto call = step->as<AstExprCall>(); call && call->self && call->args.size > 0)
            key = call->args.data[0];
        if (auto child = key ? key->as<AstExprConstantString>() : nullptr)
            return ModuleInfo{from->name + "/" + std::string(child->value.data, child->value.size)};
        return std::nullopt;
    }
};

// As Luau's own commands do.
static void turnFlagsOn(SolverMode solver)
{
    for (auto flag = FValue<bool>::list; flag; flag = flag->next)
    {
        const std::string name = flag->name;
        if (name == "LuauSolverV2")
            flag->value = solver == SolverMode::New;
        else if (name.rfind("Luau", 0) == 0 && !isAnalysisFlagExperimental(flag->name))
            flag->value = true;
    }
}

static void check(SolverMode solver, const std::string& definitions, Game& game)
{
    turnFlagsOn(solver);
    NullConfigResolver config;
    config.defaultConfig.mode = Mode::NoCheck;
    Frontend frontend(solver, &game, &config);
    registerBuiltinGlobals(frontend, frontend.globals);
    const auto loaded = frontend.loadDefinitionFile(frontend.globals, frontend.globals.globalScope, definitions, "@engine", false);
    if (!loaded.success)
    {
        const auto& syntax = loaded.parseResult.errors;
        throw std::runtime_error("in the definitions: " + (syntax.empty() ? toString(loaded.module->errors.at(0)) : syntax[0].getMessage()));
    }
    freeze(frontend.globals.globalTypes);

    for (const auto& [name, source] : game.sources)
        frontend.check(name);
    for (const auto& [name, source] : game.sources)
    {
        const CheckResult result = frontend.getCheckResult(name, false).value();
        for (const TypeError& error : result.errors)
        {
            std::string message = toString(error);
            std::replace(message.begin(), message.end(), '\n', ' ');
            std::cout << name << ":" << error.location.begin.line + 1 << ": " << message << "\n";
        }
    }
}

int main(int count, char** args)
try
{
    const std::string solver = count > 3 ? args[1] : "";
    if (solver != "old" && solver != "new")
        throw std::runtime_error("usage: luau-check old|new DEFINITIONS NAME=FILE...");
    Game game;
    for (const std::string& script : std::vector<std::string>(args + 3, args + count))
        game.sources[script.substr(0, script.find('='))] = readFile(script.substr(script.find('=') + 1));
    check(solver == "new" ? SolverMode::New : SolverMode::Old, readFile(args[2]), game);
    return 0;
}
catch (const std::exception& problem)
{
    std::cerr << "luau-check: " << problem.what() << "\n";
    return 1;
}
