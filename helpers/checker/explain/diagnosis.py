"""Ask each finder what it can say of a wrong function, and keep the best supported findings.

Every sentence must be true by construction. A finder reports what it observed, what it read in
the code, or that the results match a slip. It never infers a reason from an edit that works.
"""

from helpers.checker.explain import code_finders, failure_finders, result_finders
from helpers.checker.explain.evidence import Evidence, Finding, Support
from helpers.checker.explain.feedback import Cause, Feedback
from helpers.checker.explain.pointing import point
from helpers.checker.explain.result_wording import show_case

NO_IDEA = "Your result differs from the expected one, and the checker cannot tell why."

# Their order is the order in the box, and decides nothing else.
FINDERS = [
    failure_finders.endless_run,
    failure_finders.error,
    failure_finders.no_result,
    failure_finders.changed_argument,
    result_finders.matching_slips,
    result_finders.same_as_handed_out,
    result_finders.needless_wrapping,
    result_finders.not_following_the_data,
    result_finders.wrong_stop,
    code_finders.misplaced_values,
    code_finders.outside_variables,
    code_finders.remarks_on_repairs,
    code_finders.suspicious_lines,
    code_finders.unused_arguments,
]


def diagnose(evidence: Evidence) -> Feedback:
    findings = best_supported([finding for finder in FINDERS for finding in finder(evidence)])
    causes = tuple(dict.fromkeys(Cause(finding.mistake, finding.words) for finding in findings))
    pointer, lines = point(evidence, findings)
    remark = result_finders.remark_on_the_case(evidence) or ("" if causes or lines else NO_IDEA)
    return Feedback(False, causes, remark, lines, pointer, show_case(evidence.trial))


def best_supported(findings: list[Finding]) -> list[Finding]:
    """Every observation, and of the explanations only those with the best support."""
    explanations = {finding.support for finding in findings} - {Support.OBSERVED}
    kept = (Support.OBSERVED, min(explanations, default=None))
    return [finding for finding in findings if finding.support in kept]
