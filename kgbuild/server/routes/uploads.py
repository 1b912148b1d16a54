"""Adding papers."""

from fastapi import APIRouter, Response, UploadFile

from kgbuild.server.context import TheService
from kgbuild.server.paging import Page, Paging
from kgbuild.server.uploads import Upload

router = APIRouter(prefix="/uploads", tags=["Uploads"])


@router.post("", status_code=202)
def upload_papers(files: list[UploadFile], service: TheService, response: Response) -> Upload:
    """Starts an ingest in the background. `Location` says where to follow it."""
    upload = service.uploads.start([(file.filename or "", file.file) for file in files])
    response.headers["Location"] = f"/api/uploads/{upload.id}"
    return upload


@router.get("")
async def list_uploads(service: TheService, window: Paging) -> Page[Upload]:
    """The recent uploads, newest first."""
    return window.cut(service.uploads.all())


@router.get("/{upload_id}")
async def get_upload(upload_id: str, service: TheService) -> Upload:
    """How far an upload's ingest has come."""
    return service.uploads.get(upload_id)
