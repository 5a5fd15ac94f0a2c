"""Names of public bodies and laws, as English builds them from a subject and a head word.

Without capitals, only the last word shows that "civil aviation authority" is a name. Listed as a
phrase, it is known for one at its first word. A model wrote the parts.
"""

from collections.abc import Iterator
from itertools import product


def _parts(text: str) -> list[str]:
    return text.split(", ")


_SUBJECTS = _parts(
    "Agriculture, Animal Welfare, Asylum, Aviation Safety, Banking, Budget, Child Protection, "
    "Civil Aviation, Civil Liberties, Civil Rights, Climate Change, Commerce, Communications, "
    "Competition, Constitutional Affairs, Consumer Protection, Consumer Rights, Copyright, "
    "Criminal Justice, Culture, Customs, Data Protection, Defence, Defense, Development, "
    "Economic Affairs, Economic Development, Education, Employment, Energy, Energy Efficiency, "
    "Environment, Environmental Protection, Equal Opportunities, Equality, Finance, "
    "Financial Services, Financial Stability, Fisheries, Food Safety, Foreign Affairs, Forestry, "
    "Health, Health and Safety, Higher Education, Home Affairs, Housing, Human Rights, "
    "Immigration, Industry, Insurance, Intelligence, Internal Market, International Development, "
    "International Trade, Investment, Justice, Labor, Labour, Legal Affairs, Maritime Safety, "
    "Mental Health, National Security, Nuclear Safety, Pensions, Privacy, Public Health, "
    "Public Procurement, Railway, Refugee, Regional Development, Renewable Energy, Research, "
    "Road Safety, Rural Development, Science, Single Market, Social Affairs, Standards, Tax, "
    "Tourism, Trade, Transport, Transportation, Waste, Water, Wildlife, Women's Rights"
)
_REACHES = ["", "European ", "National ", "International ", "Federal ", "World ", "UN ", "UK "]
_BODIES = _parts(
    "Agency, Association, Authority, Board, Bureau, Commission, Committee, Council, Federation, "
    "Foundation, Institute, Ministry, Organisation, Organization"
)
_OPENINGS = _parts(
    "Committee on, Department for, Department of, Ministry of, Office of, Bureau of, Institute of, "
    "European Centre for, European Institute for, National Center for, National Institute of"
)
_LAWS = _parts("Act, Directive, Regulation, Treaty, Convention")


def bodies() -> Iterator[str]:
    for reach, subject, head in product(_REACHES, _SUBJECTS, _BODIES):
        yield f"{reach}{subject} {head}"
    yield from map(" ".join, product(_OPENINGS, _SUBJECTS))


def laws() -> Iterator[str]:
    for reach, subject, head in product(["", "EU ", "European "], _SUBJECTS, _LAWS):
        # "Banking regulation" and "EU tax regulation" are mostly no names.
        if " " in subject or head != "Regulation":
            yield f"{reach}{subject} {head}"
    yield from map(" ".join, product(["Convention on", "Directive on"], _SUBJECTS))
