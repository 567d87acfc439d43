-- Every datatype's global, by name.
local errors = require("../engine/errors")

local libraries = {
	Vector3 = require("./vector3").library,
	CFrame = require("./cframe"),
	Enum = require("./enum"),
	Random = require("./random"),
	DateTime = require("./date-time"),
}

for _, group in { require("./colors"), require("./planar"), require("./plain"), require("./query-params") } do
	for name, library in group do
		libraries[name] = library
	end
end

for name in
	string.gmatch(
		"CatalogSearchParams DockWidgetPluginGuiInfo FloatCurveKey Path2DControlPoint RotationCurveKey SecurityCapabilities SharedTable ValueCurveKey",
		"%w+"
	)
do
	libraries[name] = setmetatable({}, {
		__index = function(_, key: string)
			return errors.refused(`{name}.{key}`)
		end,
	})
end

return libraries
