<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="agents-bench compliance" tests="6" failures="2" errors="0" skipped="0">
  <testsuite name="simulated (simulated)" timestamp="2027-01-02T15:33:44" tests="6" failures="2" errors="0" skipped="0">
    <testcase name="no-any" classname="simulated.add-endpoint" file="AGENTS.md" line="11">
      <system-out>present: 80% (4/5); hidden: 20% (1/5)</system-out>
    </testcase>
    <testcase name="named-exports" classname="simulated.add-endpoint" file="AGENTS.md" line="12">
      <system-out>present: 100% (5/5); hidden: 100% (5/5)</system-out>
    </testcase>
    <testcase name="service-layer" classname="simulated.add-endpoint" file="AGENTS.md" line="13">
      <failure message="Low. Too abstract, or in conflict with another section: `agents-bench ablate service-layer` tells which.">Low. Too abstract, or in conflict with another section: `agents-bench ablate service-layer` tells which. present: 60% (3/5); hidden: 0% (0/5)</failure>
      <system-out>present: 60% (3/5); hidden: 0% (0/5)</system-out>
    </testcase>
    <testcase name="generated-untouched" classname="simulated.add-endpoint" file="AGENTS.md" line="14">
      <system-out>present: 100% (5/5); hidden: 40% (2/5)</system-out>
    </testcase>
    <testcase name="conventional-commits" classname="simulated.add-endpoint" file="AGENTS.md" line="23">
      <failure message="Very low. Enforce it with a linter, hook or CI check. Keep it for now: whether it helps is still open.">Very low. Enforce it with a linter, hook or CI check. Keep it for now: whether it helps is still open. present: 20% (1/5); hidden: 20% (1/5)</failure>
      <system-out>present: 20% (1/5); hidden: 20% (1/5)</system-out>
    </testcase>
    <testcase name="test-command" classname="simulated.test-command" file="AGENTS.md" line="7">
      <system-out>present: 100% (5/5); hidden: 40% (2/5)</system-out>
    </testcase>
    <system-out>Simulated: no model was called. These figures say nothing about any real agent.</system-out>
  </testsuite>
</testsuites>
