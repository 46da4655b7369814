"""The mechanics of every voyage, which follow each rulebook's own."""

from systems.voyage.events import EVENTS
from systems.voyage.frozen_crew import REVIVAL
from systems.voyage.hiring import CHANGING_SHIPS, HIRING
from systems.voyage.job_boards import JOB_BOARDS
from systems.voyage.jobs import JOBS
from systems.voyage.outfitting import OUTFITTING
from systems.voyage.prizes import PRIZES
from systems.voyage.rival import RIVAL
from systems.voyage.service_records import SERVICE_RECORDS
from systems.voyage.ship_market import SHIP_MARKET

COMMON = (
    RIVAL,
    JOB_BOARDS,
    JOBS,
    EVENTS,
    SERVICE_RECORDS,
    HIRING,
    REVIVAL,
    CHANGING_SHIPS,
    PRIZES,
    OUTFITTING,
    SHIP_MARKET,
)
