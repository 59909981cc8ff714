"""Prints what VTK's own reader finds in the last file of a series, at the point nearest to X Y Z."""
import json
import pathlib
import sys
from xml.etree import ElementTree

from vtkmodules.vtkIOXML import vtkXMLImageDataReader

collection = pathlib.Path(sys.argv[1])
entries = list(ElementTree.parse(collection).iter("DataSet"))
reader = vtkXMLImageDataReader()
reader.SetFileName(str(collection.parent / entries[-1].get("file")))
reader.Update()
image = reader.GetOutput()
arrays = image.GetPointData()
point = image.FindPoint([float(part) for part in sys.argv[2:]])
solid = arrays.GetArray("solid")
json.dump({
    "times": [float(entry.get("timestep")) for entry in entries],
    "time": image.GetFieldData().GetArray("TimeValue").GetValue(0),
    "dimensions": image.GetDimensions(),
    "spacing": image.GetSpacing(),
    "point": image.GetPoint(point),
    "velocity": arrays.GetArray("velocity").GetTuple(point),
    "pressure": arrays.GetArray("pressure").GetValue(point),
    "solid": sum(solid.GetValue(i) for i in range(image.GetNumberOfPoints())) / image.GetNumberOfPoints(),
}, sys.stdout)
