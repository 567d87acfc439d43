-- The `task` library, on a clock that moves only when it is told to.
local errors = require("./errors")

type Resumption = { thread: thread, args: { n: number, [number]: unknown }, due: number }
type Routine = thread | (...unknown) -> ...unknown

-- `onError` takes what no thread caught.
local threads = { now = 0, onError = error :: (string) -> () }
local task = {}
local deferred: { Resumption } = {}
local sleeping: { Resumption } = {}

local function toThread(routine: Routine): thread
	if type(routine) == "function" then
		return coroutine.create(routine)
	elseif type(routine) ~= "thread" then
		errors.raise(`a function or a thread is needed, got {type(routine)}`)
	elseif coroutine.status(routine) == "dead" then
		errors.raise("cannot resume dead coroutine")
	end
	return routine
end

local function isAlive(resumption: Resumption): boolean
	return coroutine.status(resumption.thread) ~= "dead"
end

function task.spawn(routine: Routine, ...: unknown): thread
	local thread = toThread(routine)
	local ok, problem = coroutine.resume(thread, ...)
	if not ok then
		threads.onError(`{problem}\n{debug.traceback(thread)}`)
	end
	return thread
end

function task.defer(routine: Routine, ...: unknown): thread
	local thread = toThread(routine)
	table.insert(deferred, { thread = thread, args = table.pack(...), due = threads.now })
	return thread
end

function task.delay(seconds: number?, routine: Routine, ...: unknown): thread
	local thread = toThread(routine)
	table.insert(sleeping, { thread = thread, args = table.pack(...), due = threads.now + (seconds or 0) })
	return thread
end

function task.wait(seconds: number?): number
	local since = threads.now
	task.delay(seconds, coroutine.running())
	coroutine.yield()
	return threads.now - since
end

function task.cancel(thread: thread)
	local status = coroutine.status(thread)
	if status == "running" or status == "normal" then
		errors.raise("cannot cancel a thread that is running or has resumed another")
	end
	coroutine.close(thread)
end

function task.synchronize()
	errors.raise("task.synchronize() should only be called from a script that is a descendant of an Actor")
end

local function resumeAll(resumptions: { Resumption })
	for _, resumption in resumptions do
		if isAlive(resumption) then
			task.spawn(resumption.thread, table.unpack(resumption.args, 1, resumption.args.n))
		end
	end
end

function threads.runDeferred()
	while #deferred > 0 do
		local batch = deferred
		deferred = {}
		resumeAll(batch)
	end
end

function threads.wakeSleepers()
	local due, later = {}, {}
	for _, resumption in sleeping do
		if isAlive(resumption) then
			table.insert(if resumption.due <= threads.now + 1e-9 then due else later, resumption)
		end
	end
	sleeping = later
	resumeAll(due)
end

function threads.countSleepers(): number
	local count = 0
	for _, resumption in sleeping do
		count += if isAlive(resumption) then 1 else 0
	end
	return count
end

threads.task = errors.strict("task", task)
return threads
