"""Every component and event of the runtime. They hold data; systems hold the behaviour."""

from thumbdrive.components.building import *
from thumbdrive.components.camera import *
from thumbdrive.components.columnar import *
from thumbdrive.components.commands import *
from thumbdrive.components.controls import *
from thumbdrive.components.devices import *
from thumbdrive.components.display import *
from thumbdrive.components.drive import *
from thumbdrive.components.events import *
from thumbdrive.components.gate import *
from thumbdrive.components.gestures import *
from thumbdrive.components.phones import *
from thumbdrive.components.players import *
from thumbdrive.components.props import *
from thumbdrive.components.race import *
from thumbdrive.components.render import *
from thumbdrive.components.scenery import *
from thumbdrive.components.screen import *
from thumbdrive.components.settings import *
from thumbdrive.components.track import *
from thumbdrive.components.vehicle import *
from thumbdrive.components.widgets import *
