"""What a team game leaves behind."""

import re

from django.utils.html import strip_tags


def test_the_log_names_who_conceded_and_the_report_has_both_zone_maps(club):
    ann, bob, cat = club
    cat.send("hold-battlegroup", battlegroup="blue-2")
    for player in club:
        player.send("allocate")
    for player in bob, cat:
        player.send("ready")
    bob.send("concede")
    assert "Bob concedes for the British." in strip_tags(cat.read())
    report = ann.get(re.search(r"/report/\w+/\w+/", ann.read())[0]).text
    assert "zones red" in report and "zones blue" in report
