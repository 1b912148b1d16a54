"""What the ends of a range and the items of a list share: "3 to 8 million", "5, 10 and 20 mg"."""

from dataclasses import replace

from kgbuild.quantities.amounts import Amount


def are_comparable(text: str, first: Amount, last: Amount) -> bool:
    """Whether two amounts can measure the same thing, unlike "37 °C and 5%"."""
    if not first.unit:
        return True
    if not last.unit:
        return text[first.unit.end - 1] in "$€£"
    if first.unit.factors and last.unit.factors:
        return first.unit.kinds == last.unit.kinds
    return text[first.unit.start : first.unit.end] == text[last.unit.start : last.unit.end]


def shared(amount: Amount, donor: Amount, *, in_list: bool = False) -> Amount:
    """An amount with the unit and the scale that it leaves to a later one."""
    if amount.unit and amount.unit.end == amount.end:
        return amount if not donor.unit or donor.unit.factors else _doubted(amount)
    amount = replace(amount, unit=amount.unit or donor.unit)
    if amount.scale or not donor.scale or not amount.number or not donor.number:
        return amount
    ratio = abs(amount.number / donor.number)
    if abs(amount.number) >= 1000 or ratio >= 10 or (donor.scale < 1 and ratio * 100 < 1):
        return amount  # "500 to 2 million"
    if ratio > 1 and amount.number > 0 and donor.scale > 1 and not in_list:
        return amount.unreadable(amount.end)  # "800 to 100K"
    tolerance = amount.tolerance and replace(amount.tolerance, scale=donor.scale)
    return replace(amount, scale=donor.scale, tolerance=tolerance)


def _doubted(amount: Amount) -> Amount:
    return replace(amount, unit=amount.unit and amount.unit.uncertain())
