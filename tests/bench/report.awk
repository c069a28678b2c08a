# Medians and ratios, from lines of: subject workload n build-ns tick-ns bytes
{
    run = $1 " " $2 " " $3
    count[run]++
    for (figure = 4; figure <= 6; figure++)
        seen[run, figure, count[run]] = $figure
}

function median(run, figure,    n, i, j, value, sorted) {
    n = count[run]
    for (i = 1; i <= n; i++) {
        value = seen[run, figure, i] + 0
        for (j = i; j > 1 && sorted[j - 1] > value; j--)
            sorted[j] = sorted[j - 1]
        sorted[j] = value
    }
    return n ? (sorted[int((n + 1) / 2)] + sorted[int(n / 2) + 1]) / 2 : 0
}

function building(run) { return median(run, 4) }
function tick(run) { return median(run, 5) }
function bytes(run) { return median(run, 6) }

function cell(value) {
    return !value ? "-" : sprintf(value < 1 ? "%.3f" : value < 100 ? "%.1f" : "%.0f", value)
}

function verdict(value, bound, above) {
    if (!bound)
        return ""
    return (above ? ">= " : "<= ") bound ((above ? value >= bound : value <= bound) ? " met" : " MISSED")
}

function ratio(what, over, under, above, must, aim) {
    if (over && under)
        printf "%-52s %8.2f  %-14s %s\n", what, over / under,
            verdict(over / under, must, above), verdict(over / under, aim, above)
}

END {
    loads = split("movers 10000,staggered 10000,scattered 10000,churn 200,entities 200," \
                  "sleepers 100000,calls 100000", load, ",")
    subjects = split("flat cueline tweeny tweenjs anime gsap", subject, " ")
    printf "\nMedian CPU microseconds a tick; in movers, nanoseconds to build a task and its bytes\n"
    printf "%-8s", ""
    for (l = 1; l <= loads; l++)
        printf "%10s", substr(load[l], 1, index(load[l], " ") - 1)
    printf "%8s%8s\n", "build", "bytes"
    for (s = 1; s <= subjects; s++) {
        movers = subject[s] " " load[1]
        if (!count[movers])
            continue
        printf "%-8s", subject[s]
        for (l = 1; l <= loads; l++)
            printf "%10s", cell(tick(subject[s] " " load[l]) / 1000)
        printf "%8s%8s\n", cell(building(movers)), cell(bytes(movers))
    }

    movers = "cueline movers 10000"
    staggered = "cueline staggered 10000"
    calls = "cueline calls 100000"
    printf "\n%-52s %8s  %-14s %s\n", "Measure", "Value", "Must reach", "Aim"
    ratio("movers: times as fast as Tweeny", tick("tweeny movers 10000"), tick(movers), 1, 5)
    ratio("movers: times the flat loop", tick(movers), tick("flat movers 10000"), 0, 0, 1.5)
    ratio("staggered: times as fast as Tweeny", tick("tweeny staggered 10000"), tick(staggered), 1, 3)
    ratio("staggered: times the flat loop", tick(staggered), tick("flat staggered 10000"), 0, 0, 3)
    ratio("scattered: times as fast as Tweeny", tick("tweeny scattered 10000"),
          tick("cueline scattered 10000"))
    ratio("churn: times as fast as Tweeny", tick("tweeny churn 200"), tick("cueline churn 200"), 1, 2.5, 4)
    ratio("entities: times churn", tick("cueline entities 200"), tick("cueline churn 200"), 0, 2)
    ratio("cq_forget among 100,000 trees: times among 100", tick("cueline forgets 100000"),
          tick("cueline forgets 100"), 0, 0, 1.5)
    ratio("100,000 sleepers: times the cost of 10", tick("cueline sleepers 100000"),
          tick("cueline sleepers 10"), 0, 1.5, 1.05)
    ratio("100,000 calls: times as fast as tween.js", tick("tweenjs calls 100000"), tick(calls), 1, 10, 20)
    ratio("building a task: times as fast as Tweeny", building("tweeny movers 10000"),
          building(movers), 1, 1, 2)
    ratio("bytes a task, in movers", bytes(movers), 1, 0, 96)
    ratio("ten times the calls: times the time", tick("cueline calls 1000000"), tick(calls), 0, 15, 11)
    ratio("ten times the movers: times the time", tick("cueline movers 100000"), tick(movers), 0, 15, 11)
}
