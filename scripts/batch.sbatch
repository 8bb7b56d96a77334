#!/usr/bin/env bash
# Runs a plan as a Slurm job array, one shard for each task.
#
#   sbatch --array=1-16 --cpus-per-task=8 --mem=4G --time=4:00:00 scripts/batch.sbatch PLAN DIR [FLAG...]
#
# DIR must be on a file system that all the nodes share. FLAGs go to `algebrol batch`.
#
#   ALGEBROL         the program [default: algebrol, from PATH]
#   ALGEBROL_SHARDS  the number of shards, for resubmitting only some [default: the array's size]
#   ALGEBROL_ROUNDS  how often a task may requeue itself at its time limit [default: 20]
#
# A requeued task runs the same shard again, and the journal tells it what is left.

#SBATCH --job-name=algebrol
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --output=algebrol-%A-%a.log
#SBATCH --signal=B:USR1@60

set -uo pipefail

fail() {
    echo "batch.sbatch: $1" >&2
    exit 2
}

(($# >= 2)) || fail "usage: sbatch --array=1-N batch.sbatch PLAN DIR [FLAG...]"
[[ -n ${SLURM_ARRAY_TASK_ID:-} ]] || fail "submit this as an array, with sbatch --array=1-N"
plan=$1 out=$2
shift 2

shard=$SLURM_ARRAY_TASK_ID
shards=${ALGEBROL_SHARDS:-$SLURM_ARRAY_TASK_COUNT}
if [[ -z ${ALGEBROL_SHARDS:-} ]]; then
    # Any run of consecutive numbers will do, such as 0-15.
    first=${SLURM_ARRAY_TASK_MIN:?}
    ((SLURM_ARRAY_TASK_MAX - first + 1 == shards)) ||
        fail "the array has gaps; set ALGEBROL_SHARDS to the number of shards"
    shard=$((SLURM_ARRAY_TASK_ID - first + 1))
fi

threads=(--threads "${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-1}}")
[[ " $* " != *" --threads"[\ =]* ]] || threads=()
restarts=${SLURM_RESTART_COUNT:-0}
echo "Shard $shard/$shards on $(hostname), restart $restarts"

# In the background, since the shell would not see a signal until a foreground command ended.
"${ALGEBROL:-algebrol}" batch "$plan" --out "$out" --shard "$shard/$shards" "${threads[@]}" "$@" &
worker=$!
out_of_time=
trap 'out_of_time=yes; kill -TERM "$worker"' USR1
# Slurm sends SIGTERM to the worker too. The shell only has to outlive it.
trap : TERM

# A signal ends a wait early, with a status above 128, while the worker still runs.
while
    wait "$worker"
    status=$?
    ((status > 128)) && kill -0 "$worker" 2>/dev/null
do :; done

if [[ -n $out_of_time ]] && ((status == 3 && restarts < ${ALGEBROL_ROUNDS:-20})); then
    echo "Out of time; requeueing"
    scontrol requeue "${SLURM_ARRAY_JOB_ID}_${SLURM_ARRAY_TASK_ID}"
fi
exit "$status"
