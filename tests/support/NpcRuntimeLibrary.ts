// Its name contains that of the roblox-ts runtime, whose async functions a task refuses.
export const plainBody = (..._args: Array<unknown>) => false;
