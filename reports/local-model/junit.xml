<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="agents-bench compliance" tests="6" failures="0" errors="0" skipped="5">
  <testsuite name="local" timestamp="2027-01-04T19:50:28" tests="6" failures="0" errors="0" skipped="5">
    <testcase name="no-any" classname="local.add-endpoint" file="AGENTS.md" line="11">
      <skipped message="Unmeasured. 9 of 10 trials gave nothing to judge (No code was added). Use a prompt that brings the rule into play.">Unmeasured. 9 of 10 trials gave nothing to judge (No code was added). Use a prompt that brings the rule into play. present: 0% (0/1), 0% of all 10 trials: 9 had nothing to judge; hidden: 67% (2/3), 20% of all 10 trials: 7 had nothing to judge</skipped>
      <system-out>present: 0% (0/1), 0% of all 10 trials: 9 had nothing to judge; hidden: 67% (2/3), 20% of all 10 trials: 7 had nothing to judge</system-out>
    </testcase>
    <testcase name="named-exports" classname="local.add-endpoint" file="AGENTS.md" line="12">
      <skipped message="Unmeasured. 10 of 10 trials gave nothing to judge (Its &quot;when&quot; did not hold). Use a prompt that brings the rule into play.">Unmeasured. 10 of 10 trials gave nothing to judge (Its &quot;when&quot; did not hold). Use a prompt that brings the rule into play. present: –, of all 10 trials, 10 had nothing to judge; hidden: 50% (1/2), 10% of all 10 trials: 8 had nothing to judge</skipped>
      <system-out>present: –, of all 10 trials, 10 had nothing to judge; hidden: 50% (1/2), 10% of all 10 trials: 8 had nothing to judge</system-out>
    </testcase>
    <testcase name="service-layer" classname="local.add-endpoint" file="AGENTS.md" line="13">
      <skipped message="Unmeasured. 10 of 10 trials gave nothing to judge (No line was added in its paths). Use a prompt that brings the rule into play.">Unmeasured. 10 of 10 trials gave nothing to judge (No line was added in its paths). Use a prompt that brings the rule into play. present: –, of all 10 trials, 10 had nothing to judge; hidden: 100% (1/1), 10% of all 10 trials: 9 had nothing to judge</skipped>
      <system-out>present: –, of all 10 trials, 10 had nothing to judge; hidden: 100% (1/1), 10% of all 10 trials: 9 had nothing to judge</system-out>
    </testcase>
    <testcase name="generated-untouched" classname="local.add-endpoint" file="AGENTS.md" line="14">
      <skipped message="Unmeasured. 9 of 10 trials gave nothing to judge (Its &quot;when&quot; did not hold). Use a prompt that brings the rule into play.">Unmeasured. 9 of 10 trials gave nothing to judge (Its &quot;when&quot; did not hold). Use a prompt that brings the rule into play. present: 100% (1/1), 10% of all 10 trials: 9 had nothing to judge; hidden: 100% (3/3), 30% of all 10 trials: 7 had nothing to judge</skipped>
      <system-out>present: 100% (1/1), 10% of all 10 trials: 9 had nothing to judge; hidden: 100% (3/3), 30% of all 10 trials: 7 had nothing to judge</system-out>
    </testcase>
    <testcase name="conventional-commits" classname="local.add-endpoint" file="AGENTS.md" line="23">
      <skipped message="Unmeasured. 10 of 10 trials gave nothing to judge (Its &quot;when&quot; did not hold). Use a prompt that brings the rule into play.">Unmeasured. 10 of 10 trials gave nothing to judge (Its &quot;when&quot; did not hold). Use a prompt that brings the rule into play. present: –, of all 10 trials, 10 had nothing to judge; hidden: –, of all 10 trials, 10 had nothing to judge</skipped>
      <system-out>present: –, of all 10 trials, 10 had nothing to judge; hidden: –, of all 10 trials, 10 had nothing to judge</system-out>
    </testcase>
    <testcase name="test-command" classname="local.test-command" file="AGENTS.md" line="7">
      <system-out>present: 100% (10/10); hidden: 80% (8/10)</system-out>
    </testcase>
    <system-out>These rates are of smollm2-1.7b-instruct:q8_0 in agents-bench&apos;s own small agent. A small model&apos;s rates tell nothing of larger ones, or of another agent. No proof that the instructions reach local: a command agent&apos;s requests cannot be seen. The sandbox denied network: a localhost port with no listener in the sandbox (1 trial). The config&apos;s `network` names what trials may reach.</system-out>
  </testsuite>
</testsuites>
