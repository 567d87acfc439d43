-- DateTime. The time zone is UTC.
local errors = require("../engine/errors")
local record = require("./record")
local threads = require("../engine/threads")

local dateTime = record("DateTime", { "UnixTimestampMillis" }, { 0 })
local library, methods = dateTime.library, dateTime.methods

library.new, library.fromUnixTimestampMillis = nil, dateTime.make

function library.fromUnixTimestamp(seconds: number): DateTime
	return dateTime.make(math.floor(seconds * 1000))
end

function library.now(): DateTime
	return library.fromUnixTimestamp(threads.unixTime())
end

function library.fromUniversalTime(
	year: number?,
	month: number?,
	day: number?,
	hour: number?,
	minute: number?,
	second: number?,
	millisecond: number?
): DateTime
	local date =
		{ year = year or 1970, month = month or 1, day = day or 1, hour = hour or 0, min = minute, sec = second }
	return dateTime.make(os.time(date) * 1000 + (millisecond or 0))
end

function library.fromIsoDate(text: string): DateTime?
	local year, month, day, hour, minute, second, zone =
		string.match(text, "^(%d+)-(%d+)-(%d+)T(%d+):(%d+):([%d.]+)(.*)$")
	if not year then
		return nil
	end
	local sign, hours, minutes = string.match(zone, "^([+-])(%d%d):?(%d%d)$")
	local offset = if sign then tonumber(sign .. hours * 60 + minutes) * 60 else 0
	return library.fromUniversalTime(year, month, day, hour, minute, 0, math.round((second - offset) * 1000))
end

function dateTime.getters.UnixTimestamp(value: DateTime): number
	return value.UnixTimestampMillis // 1000
end

function methods.ToIsoDate(value: DateTime): string
	return os.date("!%Y-%m-%dT%H:%M:%SZ", value.UnixTimestamp)
end

function methods.ToUniversalTime(value: DateTime): { [string]: number }
	local date = os.date("!*t", value.UnixTimestamp)
	return {
		Year = date.year,
		Month = date.month,
		Day = date.day,
		Hour = date.hour,
		Minute = date.min,
		Second = date.sec,
		Millisecond = value.UnixTimestampMillis % 1000,
	}
end

library.fromLocalTime, methods.ToLocalTime = library.fromUniversalTime, methods.ToUniversalTime
for _, name in { "FormatUniversalTime", "FormatLocalTime" } do
	methods[name] = errors.refused(`DateTime:{name}`)
end

return library
