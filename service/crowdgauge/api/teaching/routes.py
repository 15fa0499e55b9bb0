"""The routes for teaching, put together."""

from fastapi import APIRouter

router = APIRouter()
