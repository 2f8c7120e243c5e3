"""Sums in another currency, dates in another calendar, and times as they are spoken."""

import pytest

from segment_checks import found_by
from termqa.checks.numbers.check import check_numbers

CASES = """
en de | It costs $40. | Es kostet 37 €. | unit note
en de | It costs $40. | Es kostet 40 $ (37 €). | unit note
en de | It costs $40 (€37). | Es kostet 37 €. | unit note
en ja | $5 million | 7億5000万円 | unit note
en sv | €100 | 1 150 kr | unit note
en ru | $10 | 900 рублей | unit note
en de | $40 | 40 € | unit error
en de | $40 | 37 $ | changed-number error
en fr | £40 million | 46 milliards d'euros | changed-number error
en de | $40 (€37) | 40 $ (36 €) | changed-number error
en de | $40 or $50 | 37 € | unit note, lost-number error
en fa | on March 21, 2024 | در ۲ فروردین ۱۴۰۳ |
en fa | on 2024-03-21 | در ۱۴۰۳/۰۱/۰۲ |
en fa | on 03/04/2024 | در ۱۵ فروردین ۱۴۰۳ |
en fa | in 2024, 5 people | در سال ۱۴۰۳، ۵ نفر |
en fa | in June 2019 | در خرداد ۱۳۹۸ |
en fa | on June 1 | در ۱۱ خرداد |
en fa | on 21 March 2024 | در ۲۱ مارس ۲۰۲۴ (۲ فروردین ۱۴۰۳) |
fa en | در ۲ فروردین ۱۴۰۳ | on 21 March 2024 |
en ar | on 21 March 2024 | في 11 رمضان 1445 |
en ar | on 21 March 2024 | في 10 رمضان 1445 |
en ar | on 20 October 2024 | في 17 ربيع الثاني 1446 |
en ja | on March 21, 2024 | 令和6年3月21日 |
en ja | in 2019 | 令和元年 |
en zh-TW | in 2024 | 民國113年 |
en de | at 10:30 | um halb elf |
en de | at 10:30 p.m. | um halb 11 |
de en | um halb eins | at 12:30 |
en fr | at 10:30 | à dix heures et demie |
en fr | at 10:45 | à onze heures moins le quart |
de en | um 10:15 Uhr | at a quarter past ten |
"""
WRONG = """
en fa | on March 21, 2024 | در ۳ فروردین ۱۴۰۳
en fa | on March 21, 2024 | در ۲ خرداد ۱۴۰۳
en fa | on March 21, 2024 | در ۱۴۰۳/۰۲/۰۲
en fa | in 2024 | در سال ۱۴۰۵
en fa | in 2024, 5 people | در سال ۱۴۰۳، ۶ نفر
en fa | on 21 March 2024 | در ۲۲ مارس ۲۰۲۴ (۲ فروردین ۱۴۰۳)
en ar | on 21 March 2024 | في 21 رمضان 1445
en ja | in 2024 | 6年
en ja | on March 21, 2024 | 令和5年3月21日
en de | at 10:30 | um halb zehn
en fr | at 10:30 | à onze heures et demie
"""


def rows(table):
    return [[cell.strip() for cell in row.split("|")] for row in table.strip().splitlines()]


@pytest.mark.parametrize(("languages", "source", "target", "verdicts"), rows(CASES))
def test_a_right_conversion_is_no_alarm(languages, source, target, verdicts):
    found = found_by(check_numbers, languages, source, target)
    assert ", ".join(f"{finding.kind} {finding.severity}" for finding in found) == verdicts


@pytest.mark.parametrize(("languages", "source", "target"), rows(WRONG))
def test_a_wrong_conversion_is_an_alarm(languages, source, target):
    assert any(finding.is_alarm for finding in found_by(check_numbers, languages, source, target))
