#!/usr/bin/env bash
# Runs a plan as a Slurm job array, one shard for each task.
#
#   sbatch --array=1-16 --cpus-per-task=8 --mem=8G --time=4:00:00 scripts/batch.sbatch PLAN DIR [FLAG...]
#
# DIR must be on a file system that all the nodes share. FLAGs go to `algebrol batch`.
# Only a build or a supply at height 3 wants that much memory.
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

shards=${ALGEBROL_SHARDS:-$SLURM_ARRAY_TASK_COUNT}
[[ $shards =~ ^[1-9][0-9]*$ ]] || fail "ALGEBROL_SHARDS must be a number from 1 up"
[[ -n ${ALGEBROL_SHARDS:-} ]] || ((SLURM_ARRAY_TASK_MAX - ${SLURM_ARRAY_TASK_MIN:?} + 1 == shards)) ||
    fail "the array has gaps; set ALGEBROL_SHARDS to the number of shards"
# The shard follows from the task's number alone, so a resubmitted task finds its own again.
# Any run of consecutive numbers covers them all: of 0-15, task 0 takes shard 16.
shard=$(((SLURM_ARRAY_TASK_ID + shards - 1) % shards + 1))

threads=(--threads "${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-1}}")
[[ " $* " != *" --threads"[\ =]* ]] || threads=()
restarts=${SLURM_RESTART_COUNT:-0}
echo "Shard $shard/$shards on $(hostname), restart $restarts"

out_of_time='' worker=''
trap 'out_of_time=yes; [[ -z $worker ]] || kill -TERM "$worker"' USR1
# Slurm sends SIGTERM to the worker too. The shell only has to outlive it.
trap : TERM
# In the background, since the shell would not see a signal until a foreground command ended.
"${ALGEBROL:-algebrol}" batch "$plan" --out "$out" --shard "$shard/$shards" "${threads[@]}" "$@" &
worker=$!
[[ -z $out_of_time ]] || kill -TERM "$worker"

# A signal ends a wait early, with a status above 128, while the worker still runs.
while
    wait "$worker"
    status=$?
    ((status > 128)) && kill -0 "$worker" 2>/dev/null
do :; done

# A failed job gives status 1 even if others are left. Only 0 and a bad plan's 2 mean that none are.
if [[ -n $out_of_time ]] && ((status != 0 && status != 2 && restarts < ${ALGEBROL_ROUNDS:-20})); then
    echo "Out of time; requeueing"
    scontrol requeue "${SLURM_ARRAY_JOB_ID}_${SLURM_ARRAY_TASK_ID}"
fi
exit "$status"
