extends RefCounted


## The processor's seconds for one call of `frame`: the least mean of three runs of `count` calls.
static func seconds_of(frame: Callable, count: int) -> float:
	var least := INF
	for run in 3:
		var start := _thread_seconds()
		for i in count:
			frame.call()
		least = minf(least, (_thread_seconds() - start) / count)
	return least


static func _thread_seconds() -> float:
	OS.delay_usec(1)  # The kernel brings the figure up to date when the thread sleeps.
	var figures := FileAccess.open("/proc/thread-self/schedstat", FileAccess.READ).get_line()
	return figures.get_slice(" ", 0).to_int() / 1e9
